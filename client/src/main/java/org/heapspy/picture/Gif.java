package org.heapspy.picture;

import java.awt.image.BufferedImage;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** An animated GIF that loops. */
final class Gif implements Closeable {
    /** Browsers replace any shorter delay by a tenth of a second. */
    private static final int LEAST_HUNDREDTHS = 2;

    private static final int MOST_HUNDREDTHS = 0xffff;

    private final ImageWriter writer =
            ImageIO.getImageWritersByFormatName("gif").next();

    private final ImageOutputStream out;

    Gif(OutputStream file) throws IOException {
        out = new MemoryCacheImageOutputStream(file);
        writer.setOutput(out);
        writer.prepareWriteSequence(null);
    }

    void add(BufferedImage image, Duration delay) throws IOException {
        IIOMetadata metadata = writer.getDefaultImageMetadata(ImageTypeSpecifier.createFromRenderedImage(image), null);
        var root = new IIOMetadataNode(metadata.getNativeMetadataFormatName());
        child(
                root,
                "GraphicControlExtension",
                Map.of(
                        "disposalMethod",
                        "none",
                        "userInputFlag",
                        "FALSE",
                        "transparentColorFlag",
                        "FALSE",
                        "delayTime",
                        Long.toString(Math.max(LEAST_HUNDREDTHS, Math.min(MOST_HUNDREDTHS, delay.toMillis() / 10))),
                        "transparentColorIndex",
                        "0"));
        // Without a size, the writer silently ignores all this metadata, including the delay.
        child(
                root,
                "ImageDescriptor",
                Map.of(
                        "imageLeftPosition",
                        "0",
                        "imageTopPosition",
                        "0",
                        "imageWidth",
                        Integer.toString(image.getWidth()),
                        "imageHeight",
                        Integer.toString(image.getHeight()),
                        "interlaceFlag",
                        "FALSE"));
        if (out.getStreamPosition() == 0) {
            child(
                            child(root, "ApplicationExtensions", Map.of()),
                            "ApplicationExtension",
                            Map.of("applicationID", "NETSCAPE", "authenticationCode", "2.0"))
                    .setUserObject(new byte[] {1, 0, 0});
        }
        // Replacing the default tree drops its fixed colour table, so that each frame gets the colours it needs.
        metadata.setFromTree(root.getNodeName(), root);
        writer.writeToSequence(new IIOImage(image, null, metadata), null);
        out.flush();
    }

    @Override
    public void close() throws IOException {
        try (out) {
            writer.endWriteSequence();
        }
    }

    private static IIOMetadataNode child(IIOMetadataNode parent, String name, Map<String, String> attributes) {
        var node = new IIOMetadataNode(name);
        attributes.forEach(node::setAttribute);
        parent.appendChild(node);
        return node;
    }
}
