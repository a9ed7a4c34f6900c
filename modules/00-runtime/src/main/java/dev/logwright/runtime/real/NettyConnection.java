package dev.logwright.runtime.real;

import dev.logwright.runtime.Address;
import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.Connection;
import dev.logwright.runtime.FileRegion;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A Netty channel as a {@link Connection}. */
final class NettyConnection extends SimpleChannelInboundHandler<ByteBuf> implements Connection {
    private static final Logger LOG = LoggerFactory.getLogger(NettyConnection.class);

    /**
     * Zero-copy takes a system call and a packet for each region, and again for the fields between two regions. Up to
     * this size it is cheaper to copy them all into one buffer.
     */
    private static final int SMALL_SEND_BYTES = 128 * 1024;

    private final NettyLoop loop;
    private final Channel channel;
    private final Address peer;
    private @Nullable Receiver receiver;
    private boolean flushIsDue;

    private NettyConnection(NettyLoop loop, Channel channel) {
        this.loop = loop;
        this.channel = channel;
        // A peer that has already gone has no address.
        this.peer = channel.remoteAddress() instanceof InetSocketAddress remote
                ? new Address(remote.getHostString(), remote.getPort())
                : new Address("unknown", 0);
    }

    static Connection attach(NettyLoop loop, Channel channel) {
        var connection = new NettyConnection(loop, channel);
        channel.pipeline().addLast(connection);
        return connection;
    }

    @Override
    public void start(Receiver receiver) {
        this.receiver = receiver;
        channel.closeFuture().addListener(closed -> loop.execute(receiver::onClosed));
        resumeReading();
    }

    @Override
    public CompletableFuture<Void> send(List<Chunk> chunks) {
        long size = 0;
        for (Chunk chunk : chunks) {
            size += chunk.size();
        }
        // A failed write closes the channel and fails all later ones, so the last write speaks for them all.
        ChannelFuture last = size <= SMALL_SEND_BYTES ? writeTogether(chunks, (int) size) : writeEach(chunks);
        flushSoon();
        var sent = new CompletableFuture<Void>();
        last.addListener(done -> loop.run(() -> {
            if (done.isSuccess()) {
                sent.complete(null);
            } else {
                sent.completeExceptionally(NettyNetwork.asIoException(done.cause()));
            }
        }));
        return sent;
    }

    private ChannelFuture writeTogether(List<Chunk> chunks, int size) {
        ByteBuf together = channel.alloc().directBuffer(size);
        try {
            for (Chunk chunk : chunks) {
                if (chunk instanceof FileRegion region) {
                    region.readInto(together.nioBuffer(together.writerIndex(), region.size()));
                    together.writerIndex(together.writerIndex() + region.size());
                } else {
                    together.writeBytes(((Chunk.Bytes) chunk).buffer());
                }
            }
            return channel.write(together);
        } catch (IOException e) {
            together.release();
            close();
            return channel.newFailedFuture(e);
        } finally {
            chunks.forEach(Chunk::release);
        }
    }

    private ChannelFuture writeEach(List<Chunk> chunks) {
        ChannelFuture last = channel.newSucceededFuture();
        for (Chunk chunk : chunks) {
            last = channel.write(
                    chunk instanceof Chunk.Bytes bytes
                            ? Unpooled.wrappedBuffer(bytes.buffer())
                            : new NettyRegion(loop, (FileRegion) chunk));
        }
        return last;
    }

    /** Lets the tasks that are ready run first, so that what they send shares one system call. */
    private void flushSoon() {
        if (!flushIsDue) {
            flushIsDue = true;
            loop.execute(() -> {
                flushIsDue = false;
                channel.flush();
            });
        }
    }

    @Override
    public void pauseReading() {
        channel.config().setAutoRead(false);
    }

    @Override
    public void resumeReading() {
        channel.config().setAutoRead(true);
    }

    @Override
    public void close() {
        var unused = channel.flush().close();
    }

    @Override
    public Address peer() {
        return peer;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes) {
        Receiver target = receiver;
        if (target != null && channel.isOpen()) {
            loop.run(() -> target.onBytes(bytes.nioBuffer()));
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        if (!(failure instanceof IOException)) {
            LOG.warn("Closing the connection with {}", peer, failure);
        }
        close();
    }
}
