package dev.logwright.coordination.zookeeper.real;

import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.runtime.EventLoop;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.utils.ThreadUtils;

/** Opens sessions with a real ensemble, and makes its chroot if that is missing. */
public final class CuratorConnector implements ZooKeeper.Connector, AutoCloseable {
    private static final int CLOSE_SECONDS = 30;

    private final EventLoop loop;
    private final ConnectString ensemble;
    private final long connectionTimeoutMillis;
    private final Set<CuratorFramework> clients = new LinkedHashSet<>();
    private final ExecutorService closers = Executors.newCachedThreadPool(ThreadUtils.newThreadFactory("Close"));
    private boolean closed;

    /** Nothing happens until {@link #connect}, which gives up after {@code connectionTimeoutMillis}. */
    public CuratorConnector(EventLoop loop, ConnectString ensemble, long connectionTimeoutMillis) {
        this.loop = loop;
        this.ensemble = ensemble;
        this.connectionTimeoutMillis = connectionTimeoutMillis;
    }

    @Override
    public CompletableFuture<ZooKeeper> connect(int sessionTimeoutMillis, ZooKeeper.Listener listener) {
        var opening = new Opening(loop, ensemble, listener, this::release);
        loop.when(loop.offload(() -> start(sessionTimeoutMillis, opening)), client -> {
            opening.giveUpAfter(connectionTimeoutMillis, client);
        });
        return opening.session();
    }

    /**
     * Ends every session that is still open, and waits for that. Call it once the loop has stopped, however it did:
     * ZooKeeper's own threads would otherwise keep a dead broker's session alive.
     */
    @Override
    public void close() {
        List<CuratorFramework> open;
        synchronized (this) {
            closed = true;
            open = List.copyOf(clients);
            clients.clear();
        }
        open.forEach(CuratorFramework::close);
        closers.shutdown();
        try {
            closers.awaitTermination(CLOSE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized CuratorFramework start(int sessionTimeoutMillis, Opening opening) {
        CuratorFramework client = Clients.newClient(ensemble, sessionTimeoutMillis);
        if (!closed) {
            clients.add(client);
            client.getConnectionStateListenable().addListener(opening::onStateChanged, loop::execute);
            client.start();
        }
        return client;
    }

    /** Closing waits for a silent ensemble for up to a session's timeout, so it must not take a worker from the disk. */
    private CompletableFuture<Void> release(CuratorFramework client) {
        var released = new CompletableFuture<Void>();
        closers.execute(() -> {
            client.close();
            synchronized (this) {
                clients.remove(client);
            }
            loop.execute(() -> released.complete(null));
        });
        return released;
    }
}
