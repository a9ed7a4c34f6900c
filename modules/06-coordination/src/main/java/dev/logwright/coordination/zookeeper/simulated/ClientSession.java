package dev.logwright.coordination.zookeeper.simulated;

import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.Znode;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.coordination.zookeeper.ZooKeeperException;
import dev.logwright.coordination.zookeeper.ZooKeeperPaths;
import dev.logwright.runtime.EventLoop;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The node's half of a session: turns each call into a request, and says which replies will not get back. */
final class ClientSession implements ZooKeeper {
    private final EventLoop loop;
    private final ServerSession server;
    private final ClientLine line;

    ClientSession(EventLoop loop, ServerSession server, ClientLine line) {
        this.loop = loop;
        this.server = server;
        this.line = line;
    }

    @Override
    public long sessionId() {
        return server.id();
    }

    @Override
    public int sessionTimeoutMillis() {
        return server.timeoutMillis();
    }

    @Override
    public CompletableFuture<Optional<Znode>> read(String path) {
        return call(path, () -> server.read(path), node -> tooLarge(MessageSizes.ofReadReply(node)));
    }

    @Override
    public CompletableFuture<List<String>> children(String path) {
        return call(path, () -> server.children(path), names -> tooLarge(MessageSizes.ofChildrenReply(names)));
    }

    @Override
    public CompletableFuture<Void> write(List<Op> steps) {
        List<Op> ops = List.copyOf(steps);
        Optional<ZooKeeperException> refusal = ZooKeeperPaths.refusalOf(ops);
        if (refusal.isPresent()) {
            return line.fail(refusal.get());
        }
        Supplier<@Nullable Void> work = () -> {
            if (tooLarge(MessageSizes.ofWrite(ops))) {
                server.disconnect();
            } else {
                server.write(ops);
            }
            return null;
        };
        return line.call(
                work,
                done -> tooLarge(MessageSizes.ofWriteReply(ops))
                        || server.link().losesReplyTo(ops));
    }

    @Override
    public void watch(String path, Runnable onChange) {
        ZooKeeperPaths.requireValid(path);
        server.watch(
                path,
                () -> loop.execute(() -> {
                    if (!line.isOver()) {
                        onChange.run();
                    }
                }));
    }

    @Override
    public CompletableFuture<Void> close() {
        return line.close();
    }

    private <T> CompletableFuture<T> call(String path, Supplier<T> work, Predicate<T> losesReply) {
        return ZooKeeperPaths.refusalOf(path).map(line::<T>fail).orElseGet(() -> line.call(work, losesReply));
    }

    private static boolean tooLarge(long bytes) {
        return bytes > MAX_MESSAGE_BYTES;
    }
}
