package org.heapspy.window;

import java.awt.datatransfer.DataFlavor;
import java.awt.datatransfer.UnsupportedFlavorException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.TransferHandler;

/** Opens a file that is dropped on the window. */
final class FileDrop extends TransferHandler {
    private static final long serialVersionUID = 1;

    private final transient Consumer<Path> open;

    FileDrop(Consumer<Path> open) {
        this.open = open;
    }

    @Override
    public boolean canImport(TransferSupport drop) {
        return drop.isDataFlavorSupported(DataFlavor.javaFileListFlavor);
    }

    @Override
    public boolean importData(TransferSupport drop) {
        try {
            List<?> files = (List<?>) drop.getTransferable().getTransferData(DataFlavor.javaFileListFlavor);
            files.stream().findFirst().ifPresent(file -> open.accept(((File) file).toPath()));
            return true;
        } catch (UnsupportedFlavorException | IOException e) {
            return false;
        }
    }
}
