package org.heapspy.picture;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.heapspy.paint.Pixels;
import org.heapspy.paint.Theme;
import org.heapspy.storage.OutputFile;
import org.heapspy.timeline.Progress;

/** A picture that can be painted as pixels or as shapes. {@code size} is in points, each of {@code scale} pixels. */
public final class Picture {
    /** Fills a layout from the top down. */
    interface Drawing {
        void into(PictureLayout layout) throws IOException;
    }

    private final Dimension size;
    private final int scale;
    private final Theme theme;
    private final Drawing drawing;

    Picture(Dimension size, int scale, Theme theme, Drawing drawing) {
        this.size = size;
        this.scale = scale;
        this.theme = theme;
        this.drawing = drawing;
    }

    public BufferedImage image() throws IOException {
        BufferedImage image = new Pixels(size.width * scale, size.height * scale).image();
        Graphics2D g = image.createGraphics();
        g.scale(scale, scale);
        paint(g);
        return image;
    }

    Dimension size() {
        return size;
    }

    void paint(Graphics2D g) throws IOException {
        drawing.into(new PictureLayout(g, size, theme));
    }

    public String svg() throws IOException {
        var svg = new Svg(size);
        paint(svg);
        var text = new StringWriter();
        svg.write(text);
        return text.toString();
    }

    public byte[] png() throws IOException {
        // ImageIO would use the temporary folder for a plain stream, and hides why a write has failed.
        var bytes = new ByteArrayOutputStream();
        try (var cached = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(image(), "png", cached);
        }
        return bytes.toByteArray();
    }

    /** As SVG if the file's name says so, and otherwise as PNG. */
    public void save(Path file, Progress progress) throws IOException {
        byte[] bytes = file.toString().toLowerCase(Locale.ROOT).endsWith(".svg") ? svg().getBytes(UTF_8) : png();
        progress.reached(1);
        OutputFile.write(file, out -> out.write(bytes));
    }
}
