package gateway;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.util.concurrent.GlobalEventExecutor;
import java.nio.charset.StandardCharsets;
import shop.Samples;

/** The fault: ticks are written without asking isWritable, so they queue up for a subscriber that never reads. */
class Feed extends LineHandler {
    private final ChannelGroup subscribers = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE);

    @Override
    void serve(Channel channel, ByteBuf line) {
        if (line.toString(StandardCharsets.UTF_8).equals("subscribe")) {
            subscribers.add(channel);
            return;
        }
        for (Channel subscriber : subscribers) {
            for (int tick = 0; tick < 25; tick++) {
                subscriber.write(Unpooled.wrappedBuffer(Samples.bytes(250)));
            }
            subscriber.flush();
        }
    }
}
