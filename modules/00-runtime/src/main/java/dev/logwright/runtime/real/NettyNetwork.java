package dev.logwright.runtime.real;

import dev.logwright.runtime.Address;
import dev.logwright.runtime.Connection;
import dev.logwright.runtime.Network;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/** TCP sockets, served by the loop's own thread: a request is read, handled and answered with no hand-over. */
final class NettyNetwork implements Network {
    private final NettyLoop loop;
    private final ReadBuffer readBuffer = new ReadBuffer();

    NettyNetwork(NettyLoop loop) {
        this.loop = loop;
    }

    @Override
    public CompletableFuture<Listener> listen(Address address, Consumer<Connection> onAccept) {
        var bootstrap = new ServerBootstrap()
                .group(loop.group())
                .channel(NioServerSocketChannel.class)
                .childHandler(initializer(channel -> {
                    var connection = NettyConnection.attach(loop, channel);
                    loop.execute(() -> onAccept.accept(connection));
                }));
        return resolve(address)
                .thenCompose(local -> outcome(bootstrap.bind(local), channel -> listener(address.host(), channel)));
    }

    @Override
    public CompletableFuture<Connection> connect(Address address, long timeoutMillis) {
        var bootstrap = new Bootstrap()
                .group(loop.group())
                .channel(NioSocketChannel.class)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, (int) Math.min(timeoutMillis, Integer.MAX_VALUE))
                .handler(initializer(channel -> {}));
        return resolve(address)
                .thenCompose(
                        remote -> outcome(bootstrap.connect(remote), channel -> NettyConnection.attach(loop, channel)));
    }

    /** Looking up a name can block for seconds, so it happens off the loop. */
    @SuppressWarnings("AddressSelection") // Kafka's addresses name one host each; its first IP address will do.
    private CompletableFuture<InetSocketAddress> resolve(Address address) {
        return loop.offload(() -> new InetSocketAddress(InetAddress.getByName(address.host()), address.port()));
    }

    private ChannelInitializer<Channel> initializer(Consumer<Channel> then) {
        return new ChannelInitializer<>() {
            @Override
            protected void initChannel(Channel channel) {
                channel.config().setAutoRead(false);
                channel.config().setOption(ChannelOption.TCP_NODELAY, true);
                channel.config().setRecvByteBufAllocator(readBuffer);
                then.accept(channel);
            }
        };
    }

    private static Listener listener(String host, Channel channel) {
        var address = new Address(host, ((InetSocketAddress) channel.localAddress()).getPort());
        return new Listener() {
            @Override
            public Address address() {
                return address;
            }

            @Override
            public void close() {
                var unused = channel.close();
            }
        };
    }

    private <T> CompletableFuture<T> outcome(ChannelFuture attempt, Function<Channel, T> onSuccess) {
        var result = new CompletableFuture<T>();
        attempt.addListener(done -> loop.run(() -> {
            if (done.isSuccess()) {
                result.complete(onSuccess.apply(attempt.channel()));
            } else {
                result.completeExceptionally(asIoException(done.cause()));
            }
        }));
        return result;
    }

    static IOException asIoException(Throwable failure) {
        return failure instanceof IOException io ? io : new IOException(failure.getMessage(), failure);
    }
}
