package gateway;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import java.util.zip.CRC32;

/** The fault: a pooled buffer is never released. The collector takes the ByteBuf, but the pool keeps its memory. */
class Uploads extends LineHandler {
    private final boolean fixed;

    Uploads(boolean fixed) {
        this.fixed = fixed;
    }

    @Override
    void serve(Channel channel, ByteBuf line) {
        ByteBuf block = channel.alloc().buffer(16_384).writeBytes(line);
        new CRC32().update(block.nioBuffer());
        if (fixed) {
            block.release();
        }
    }
}
