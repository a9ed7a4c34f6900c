package dev.logwright.coordination.zookeeper.real;

import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.runtime.EventLoop;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.curator.framework.CuratorFramework;

/** Opens sessions with a real ensemble, and makes its chroot if that is missing. */
public final class CuratorConnector implements ZooKeeper.Connector, AutoCloseable {
    private final EventLoop loop;
    private final ConnectString ensemble;
    private final long connectionTimeoutMillis;
    private final Set<CuratorFramework> clients = new LinkedHashSet<>();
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

    /** Waits for the ensemble's answer, so it is for a worker. */
    private void release(CuratorFramework client) {
        client.close();
        synchronized (this) {
            clients.remove(client);
        }
    }
}
