package gateway;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.LineBasedFrameDecoder;
import java.net.InetSocketAddress;

/** A server of lines on Netty. Its arguments are the handler to use, and "fixed" for the handler without its fault. */
public class Gateway extends ChannelInitializer<Channel> {
    private final ChannelHandler handler;

    Gateway(ChannelHandler handler) {
        this.handler = handler;
    }

    @Override
    protected void initChannel(Channel channel) {
        channel.pipeline().addLast(new LineBasedFrameDecoder(65_536), handler);
    }

    public static void main(String[] args) throws InterruptedException {
        boolean fixed = args.length > 1;
        LineHandler handler =
                switch (args[0]) {
                    case "uploads" -> new Uploads(fixed);
                    case "presence" -> new Presence(fixed);
                    case "feed" -> new Feed();
                    default -> throw new IllegalArgumentException(args[0]);
                };
        Channel server = new ServerBootstrap()
                .group(new NioEventLoopGroup(1), new NioEventLoopGroup(4))
                .channel(NioServerSocketChannel.class)
                .childHandler(new Gateway(handler))
                .bind("127.0.0.1", 0)
                .sync()
                .channel();
        System.out.println("ready " + ((InetSocketAddress) server.localAddress()).getPort());
        server.closeFuture().sync();
    }
}
