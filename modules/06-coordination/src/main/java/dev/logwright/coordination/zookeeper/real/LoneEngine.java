package dev.logwright.coordination.zookeeper.real;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.CompletableFuture;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;

/** A server with no peers: a write is committed once its own disk has it. */
final class LoneEngine implements Engine {
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private final ServerCnxnFactory clients;
    private final ZooKeeperServer server;

    LoneEngine(ZooKeeperSettings settings, FileTxnSnapLog files, ServerCnxnFactory clients) {
        this.clients = clients;
        server = new ZooKeeperServer(files, settings.timing().tickMillis(), "") {
            @Override
            protected void setState(State next) {
                super.setState(next);
                if (next == State.ERROR) {
                    stopped.complete(null);
                }
            }
        };
        server.setMinSessionTimeout(settings.timing().minSessionMillis());
        server.setMaxSessionTimeout(settings.timing().maxSessionMillis());
    }

    @Override
    public void start() throws IOException {
        try {
            clients.startup(server);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while ZooKeeper was starting");
        }
    }

    @Override
    public ZooKeeperServer server() {
        return server;
    }

    @Override
    public CompletableFuture<Void> stopped() {
        return stopped;
    }

    /** Closing the clients' port shuts the server behind it down too. */
    @Override
    public void stop() {
        clients.shutdown();
        stopped.complete(null);
    }
}
