package dev.logwright.coordination.zookeeper.real;

import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.Znode;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.coordination.zookeeper.ZooKeeperException;
import dev.logwright.coordination.zookeeper.ZooKeeperException.Kind;
import dev.logwright.coordination.zookeeper.ZooKeeperPaths;
import dev.logwright.runtime.EventLoop;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.state.ConnectionState;
import org.jspecify.annotations.Nullable;

/** One session on Curator. Its state belongs to the loop, to which every answer and event is handed. */
final class CuratorSession implements ZooKeeper {
    private enum State {
        CONNECTED,
        SUSPENDED,
        OVER
    }

    private final EventLoop loop;
    private final CuratorFramework client;
    private final ConnectString ensemble;
    private final Supplier<CompletableFuture<Void>> closeClient;
    private final Watches watches;
    private final long id;
    private final int timeoutMillis;
    private State state = State.CONNECTED;

    /** The client is connected. {@code closeClient} may be called more than once. */
    CuratorSession(
            EventLoop loop,
            CuratorFramework client,
            ConnectString ensemble,
            Supplier<CompletableFuture<Void>> closeClient)
            throws Exception {
        this.loop = loop;
        this.client = client;
        this.ensemble = ensemble;
        this.closeClient = closeClient;
        watches = new Watches(client, loop::execute);
        id = client.getZookeeperClient().getZooKeeper().getSessionId();
        timeoutMillis = client.getZookeeperClient().getZooKeeper().getSessionTimeout();
    }

    @Override
    public long sessionId() {
        return id;
    }

    @Override
    public int sessionTimeoutMillis() {
        return timeoutMillis;
    }

    @Override
    public CompletableFuture<Optional<Znode>> read(String path) {
        return request(ZooKeeperPaths.refusalOf(path), () -> Reads.node(client, ensemble.resolve(path)));
    }

    @Override
    public CompletableFuture<List<String>> children(String path) {
        return request(ZooKeeperPaths.refusalOf(path), () -> Reads.children(client, ensemble.resolve(path)));
    }

    @Override
    public CompletableFuture<Void> write(List<Op> ops) {
        // Curator will not send an empty multi, and a step that cannot fail keeps the answer in its turn.
        List<Op> steps = ops.isEmpty() ? List.of(new Op.Check("/", Op.ANY_VERSION)) : ops;
        return request(
                ZooKeeperPaths.refusalOf(steps),
                () -> MultiWrite.send(client, steps.stream().map(this::resolve).toList()));
    }

    @Override
    public void watch(String path, Runnable onChange) {
        ZooKeeperPaths.requireValid(path);
        Runnable whileAlive = () -> {
            if (state != State.OVER) {
                onChange.run();
            }
        };
        if (state != State.OVER) {
            Curator.run(() -> watches.add(ensemble.resolve(path), whileAlive));
        }
    }

    @Override
    public CompletableFuture<Void> close() {
        state = State.OVER;
        return closeClient.get();
    }

    /** A process that wakes from a pause may learn of the expiry at once. Its listener still hears of both steps. */
    void onStateChanged(ConnectionState news, Listener listener) {
        if (state == State.CONNECTED && !news.isConnected()) {
            state = State.SUSPENDED;
            listener.onSuspended();
        }
        if (state == State.SUSPENDED && news == ConnectionState.LOST) {
            var unused = close();
            listener.onLost();
        } else if (state == State.SUSPENDED && news.isConnected()) {
            state = State.CONNECTED;
            Curator.run(watches::onReconnected);
            listener.onReconnected();
        }
    }

    private <T extends @Nullable Object> CompletableFuture<T> request(
            Optional<ZooKeeperException> refusal, Callable<CompletableFuture<T>> send) {
        CompletableFuture<T> answer = refusal.or(this::unreachable)
                .map(CompletableFuture::<T>failedFuture)
                .orElseGet(() -> Curator.call(send));
        var onLoop = new CompletableFuture<T>();
        loop.when(answer, onLoop::complete, onLoop::completeExceptionally);
        return onLoop;
    }

    private Optional<ZooKeeperException> unreachable() {
        Kind kind = state == State.OVER ? Kind.SESSION_OVER : Kind.CONNECTION_LOST;
        return state == State.CONNECTED
                ? Optional.empty()
                : Optional.of(new ZooKeeperException(kind, ZooKeeperException.NO_STEP, "ZooKeeper at " + ensemble));
    }

    private Op resolve(Op op) {
        String path = ensemble.resolve(op.path());
        if (op instanceof Op.Create create) {
            return new Op.Create(path, create.data(), create.ephemeral());
        } else if (op instanceof Op.Update update) {
            return new Op.Update(path, update.data(), update.version());
        } else if (op instanceof Op.Delete delete) {
            return new Op.Delete(path, delete.version());
        }
        return new Op.Check(path, ((Op.Check) op).version());
    }
}
