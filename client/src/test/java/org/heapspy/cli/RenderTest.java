package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.metadata.IIOMetadataNode;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;

class RenderTest {
    @TempDir
    Path folder;

    @Test
    void anAnimationLoopsAtItsPaceAndHoldsItsLastFrame() throws IOException {
        Path gif = folder.resolve("run.gif");

        CommandResult.ofSuccess(
                "render", "sim:semispace,heap=16k", "--at", "2", "--delay", "700", "--size", "300x200", "-o", gif);

        ImageReader reader = ImageIO.getImageReadersByFormatName("gif").next();
        try (var in = ImageIO.createImageInputStream(gif.toFile())) {
            reader.setInput(in);
            List<String> delays = new ArrayList<>();
            for (int frame = 0; frame < reader.getNumImages(true); frame++) {
                var tree = (IIOMetadataNode) reader.getImageMetadata(frame).getAsTree("javax_imageio_gif_image_1.0");
                delays.add(((IIOMetadataNode) tree.getElementsByTagName("GraphicControlExtension")
                                .item(0))
                        .getAttribute("delayTime"));
            }
            assertThat(delays).containsExactly("70", "70", "270");
        }
        assertThat(gif).content(StandardCharsets.ISO_8859_1).contains("NETSCAPE2.0");
    }

    @ParameterizedTest
    @CsvSource({"tiles, Survivor", "history, tile 63", "chart, Time (s)"})
    void everyViewIsAlsoShapesWithItsTitleAndLabels(String view, String label) throws Exception {
        Path svg = folder.resolve("picture.svg");

        CommandResult.of(
                "render", "../sources/src/test/resources/hotspot/g1-regions-jdk25.log.gz", "--view", view, "-o", svg);

        var parser = DocumentBuilderFactory.newInstance();
        parser.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
        Document picture = parser.newDocumentBuilder().parse(svg.toFile());
        assertThat(picture.getDocumentElement().getTextContent()).contains("g1-regions-jdk25.log.gz", label);
        assertThat(picture.getElementsByTagName("image").getLength()).isZero();
        assertThat(picture.getElementsByTagName("path").getLength()).isPositive();
    }
}
