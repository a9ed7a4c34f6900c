package dev.logwright.coordination.zookeeper.real;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.jspecify.annotations.Nullable;

/** What differs between a server that runs alone and one that belongs to an ensemble. */
interface Engine {
    void start() throws IOException;

    /** Returns what answers clients now, if anything does. */
    @Nullable
    ZooKeeperServer server();

    CompletableFuture<Void> stopped();

    void stop();
}
