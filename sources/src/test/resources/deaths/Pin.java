import java.util.zip.*;
public class Pin { static volatile Object sink;
  public static void main(String[] a) throws Exception {
    Thread t = new Thread(() -> { java.util.Random r = new java.util.Random(1); for (;;) { byte[] in = new byte[200000]; r.nextBytes(in); byte[] out = new byte[300000]; Deflater d = new Deflater(9); d.setInput(in); d.finish(); d.deflate(out); d.end(); } });
    t.setDaemon(true); t.start();
    for (int i = 0; i < 1500000; i++) sink = new byte[1000];
  } }
