package gateway;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelId;
import io.netty.util.AttributeKey;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import shop.Samples;

/** The fault: a channel stays in the map after it has closed. */
class Presence extends LineHandler {
    record Login(String token, byte[] avatar) {}

    private static final AttributeKey<Login> LOGIN = AttributeKey.valueOf("login");
    private final Map<ChannelId, Channel> online = new ConcurrentHashMap<>();
    private final boolean fixed;

    Presence(boolean fixed) {
        this.fixed = fixed;
    }

    @Override
    void serve(Channel channel, ByteBuf line) {
        channel.attr(LOGIN).set(new Login(Samples.text(800), Samples.bytes(7000)));
        online.put(channel.id(), channel);
        if (fixed) {
            channel.closeFuture().addListener(closed -> online.remove(channel.id()));
        }
    }
}
