package org.heapspy.picture;

import static java.util.Objects.requireNonNull;

import de.rototor.pdfbox.graphics2d.PdfBoxGraphics2D;
import de.rototor.pdfbox.graphics2d.PdfBoxGraphics2DFontTextDrawer;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.FontMetrics;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.text.AttributedCharacterIterator;
import java.text.CharacterIterator;
import java.util.List;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDType0Font;
import org.apache.pdfbox.util.Matrix;
import org.heapspy.text.Printable;
import org.heapspy.timeline.Progress;

/** Writes pictures as vector graphics, each on a landscape A4 page. */
final class Pdf {
    private static final PDRectangle PAGE = new PDRectangle(PDRectangle.A4.getHeight(), PDRectangle.A4.getWidth());
    private static final float MARGIN = 22;

    /** This font is bundled with PDFBox. Looking up any other would make PDFBox write an index into the user's home. */
    private static final String FONT = "/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf";

    private Pdf() {}

    /** The size of this width that fills a page. */
    static Dimension filling(int width) {
        return new Dimension(
                width, Math.round(width * (PAGE.getHeight() - 2 * MARGIN) / (PAGE.getWidth() - 2 * MARGIN)));
    }

    static void write(String title, List<Picture> pictures, OutputStream out, Progress progress) throws IOException {
        try (var document = new PDDocument();
                InputStream font = requireNonNull(PDDocument.class.getResourceAsStream(FONT));
                var text = new PlainText(PDType0Font.load(document, font))) {
            document.getDocumentInformation().setTitle(Printable.line(title));
            for (Picture picture : pictures) {
                progress.reached((double) document.getNumberOfPages() / pictures.size());
                Dimension size = picture.size();
                var g = new PdfBoxGraphics2D(document, size.width, size.height);
                g.setFontTextDrawer(text);
                picture.paint(g);

                g.dispose();
                var page = new PDPage(PAGE);
                document.addPage(page);
                float scale = Math.min(
                        (PAGE.getWidth() - 2 * MARGIN) / size.width, (PAGE.getHeight() - 2 * MARGIN) / size.height);
                try (var content = new PDPageContentStream(document, page)) {
                    content.transform(new Matrix(
                            scale,
                            0,
                            0,
                            scale,
                            (PAGE.getWidth() - scale * size.width) / 2,
                            (PAGE.getHeight() - scale * size.height) / 2));
                    content.drawForm(g.getXFormObject());
                }
            }
            document.save(out);
        }
    }

    /** Plain text can be searched and copied. Bold text, and letters that the font lacks, become outlines. */
    private static final class PlainText extends PdfBoxGraphics2DFontTextDrawer {
        private final PDType0Font plain;

        PlainText(PDType0Font plain) {
            this.plain = plain;
        }

        @Override
        public boolean canDrawText(AttributedCharacterIterator text, IFontTextDrawerEnv env) {
            var letters = new StringBuilder();
            for (char letter = text.first(); letter != CharacterIterator.DONE; letter = text.next()) {
                letters.append(letter);
            }
            text.first();
            try {
                return env.getFont().isPlain() && plain.encode(letters.toString()).length > 0;
            } catch (IOException | IllegalArgumentException noGlyph) {
                return false;
            }
        }

        @Override
        public FontMetrics getFontMetrics(Font font, IFontTextDrawerEnv env) {
            return env.getCalculationGraphics().getFontMetrics(font);
        }

        @Override
        protected PDFont mapFont(Font font, IFontTextDrawerEnv env) {
            return plain;
        }
    }
}
