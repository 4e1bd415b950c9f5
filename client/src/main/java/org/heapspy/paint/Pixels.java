package org.heapspy.paint;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.util.Arrays;

/** An image whose pixel array is written directly. */
public final class Pixels {
    final int[] data;
    private final BufferedImage image;

    public Pixels(int width, int height) {
        image = new BufferedImage(Math.max(1, width), Math.max(1, height), BufferedImage.TYPE_INT_RGB);
        data = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
    }

    public BufferedImage image() {
        return image;
    }

    public int width() {
        return image.getWidth();
    }

    public int height() {
        return image.getHeight();
    }

    public void clear(int rgb) {
        Arrays.fill(data, rgb);
    }

    public void fill(int x, int y, int w, int h, int rgb) {
        int stride = width();
        int left = Math.max(0, x);
        int right = Math.min(stride, x + w);
        int bottom = Math.min(height(), y + h);
        for (int row = Math.max(0, y); row < bottom && left < right; row++) {
            Arrays.fill(data, row * stride + left, row * stride + right, rgb);
        }
    }

    void outline(int x, int y, int w, int h, int thickness, int rgb) {
        fill(x, y, w, thickness, rgb);
        fill(x, y + h - thickness, w, thickness, rgb);
        fill(x, y, thickness, h, rgb);
        fill(x + w - thickness, y, thickness, h, rgb);
    }
}
