package org.heapspy.window.kit;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Component;
import java.awt.Dimension;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.swing.JComponent;
import javax.swing.JFileChooser;
import javax.swing.JOptionPane;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import org.heapspy.model.Counts;

/** File choosers, prompts and message dialogs. */
public final class Dialogs {
    private static File folder = new File("").getAbsoluteFile();

    private Dialogs() {}

    public static Optional<Path> fileToOpen(Component parent) {
        return folderToOpen(parent, "Open a log, a trace, a snapshot, a recording or a folder of logs");
    }

    public static Optional<Path> folderToOpen(Component parent, String title) {
        var chooser = new JFileChooser(folder);
        chooser.setDialogTitle(title);
        chooser.setFileSelectionMode(JFileChooser.FILES_AND_DIRECTORIES);
        return chosen(chooser, chooser.showOpenDialog(parent));
    }

    /** Adds the suggested name's extension if the user gives none, and asks before replacing a file. */
    public static Optional<Path> fileToSave(Component parent, String suggested) {
        return fileToSave(parent, suggested, List::of);
    }

    /** {@code written} gives the files that saving under a name would write. The user is asked before any is replaced. */
    public static Optional<Path> fileToSave(Component parent, String suggested, Function<Path, List<Path>> written) {
        var chooser = new JFileChooser(folder);
        chooser.setSelectedFile(new File(folder, suggested.replaceAll("[^\\p{L}\\p{N}._-]+", "-")));
        String extension = suggested.substring(suggested.lastIndexOf('.'));
        return chosen(chooser, chooser.showSaveDialog(parent))
                .map(path -> String.valueOf(path.getFileName()).contains(".") ? path : Path.of(path + extension))
                .filter(path -> mayReplace(
                        parent,
                        written.apply(path).stream().filter(Files::exists).toList()));
    }

    private static boolean mayReplace(Component parent, List<Path> files) {
        return files.isEmpty()
                || JOptionPane.showConfirmDialog(
                                parent,
                                "Replace " + files.get(0).getFileName()
                                        + (files.size() > 1
                                                ? " and " + Counts.text(files.size() - 1L, "other file")
                                                : "")
                                        + "?",
                                "The file exists",
                                JOptionPane.YES_NO_OPTION,
                                JOptionPane.WARNING_MESSAGE)
                        == JOptionPane.YES_OPTION;
    }

    /**
     * Asks again until {@code reader} accepts the answer or the user cancels. {@code reader} rejects by throwing
     * {@link IllegalArgumentException}.
     */
    public static <T> Optional<T> ask(
            Component parent, String title, String question, String initial, Function<String, T> reader) {
        return ask(parent, title, List.of(question), initial, reader);
    }

    /** {@code question} holds strings and components, from top to bottom. */
    static <T> Optional<T> ask(
            Component parent, String title, List<Object> question, String initial, Function<String, T> reader) {
        List<String> problem = List.of();
        for (String answer = initial; ; ) {
            answer = (String) JOptionPane.showInputDialog(
                    parent,
                    new Object[] {problem.toArray(), question.toArray()},
                    title,
                    JOptionPane.PLAIN_MESSAGE,
                    null,
                    null,
                    answer);
            if (answer == null) {
                return Optional.empty();
            }
            try {
                return Optional.of(reader.apply(answer.strip()));
            } catch (IllegalArgumentException e) {
                problem = List.of(e.getMessage() + "\n\n");
            }
        }
    }

    /** Shows text that can be scrolled and copied. */
    public static void showText(Component parent, String title, String text) {
        JTextArea area = Widgets.named(title, Widgets.paragraph(text));
        area.setFocusable(true);
        JScrollPane pane = Widgets.scrolling(area);
        pane.setPreferredSize(UIScale.scale(new Dimension(560, 220)));
        show(parent, title, pane);
    }

    public static void show(Component parent, String title, JComponent content) {
        JOptionPane.showMessageDialog(parent, content, title, JOptionPane.PLAIN_MESSAGE);
    }

    private static Optional<Path> chosen(JFileChooser chooser, int answer) {
        folder = chooser.getCurrentDirectory();
        return answer == JFileChooser.APPROVE_OPTION
                ? Optional.of(chooser.getSelectedFile().toPath())
                : Optional.empty();
    }
}
