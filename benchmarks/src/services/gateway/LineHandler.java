package gateway;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import shop.Catalog;

/** Answers each line with the name of a product. */
@ChannelHandler.Sharable
abstract class LineHandler extends SimpleChannelInboundHandler<ByteBuf> {
    private final Catalog catalog = new Catalog();

    abstract void serve(Channel channel, ByteBuf line);

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf line) {
        serve(context.channel(), line);
        context.writeAndFlush(ByteBufUtil.writeUtf8(context.alloc(), catalog.any().name() + "\n"));
    }
}
