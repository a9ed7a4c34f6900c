package dev.logwright.coordination.zookeeper.real;

import dev.logwright.coordination.zookeeper.real.ZooKeeperSettings.Member;
import dev.logwright.coordination.zookeeper.real.ZooKeeperSettings.Timing;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZKDatabase;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;
import org.apache.zookeeper.server.quorum.QuorumPeer;
import org.apache.zookeeper.server.quorum.QuorumPeer.QuorumServer;
import org.apache.zookeeper.server.quorum.flexible.QuorumMaj;
import org.jspecify.annotations.Nullable;

/** A member of an ensemble: a write is committed once most of the members have it. */
final class QuorumEngine implements Engine {
    private static final int FAST_LEADER_ELECTION = 3;
    private static final long STOP_MILLIS = 10_000;

    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private final QuorumPeer peer;

    QuorumEngine(ZooKeeperSettings settings, FileTxnSnapLog files, ServerCnxnFactory clients) throws IOException {
        Member self = settings.members().stream()
                .filter(member -> member.id() == settings.id())
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("the ensemble has no server " + settings.id()));
        // ZooKeeper would find these taken only later, on another thread, and then end the whole JVM.
        Ports.requireFree(self.quorum());
        Ports.requireFree(self.election());
        // Otherwise it opens port 8080, on every interface, whenever Jetty is on the class path.
        System.setProperty("zookeeper.admin.enableServer", "false");

        peer = new QuorumPeer() {
            @Override
            public void run() {
                try {
                    super.run();
                } finally {
                    stopped.complete(null);
                }
            }
        };
        Timing timing = settings.timing();
        peer.setMyid(settings.id());
        peer.setTxnFactory(files);
        peer.setZKDatabase(new ZKDatabase(files));
        peer.setCnxnFactory(clients);
        peer.setElectionType(FAST_LEADER_ELECTION);
        peer.setTickTime(timing.tickMillis());
        peer.setMinSessionTimeout(timing.minSessionMillis());
        peer.setMaxSessionTimeout(timing.maxSessionMillis());
        peer.setInitLimit(timing.initTicks());
        peer.setSyncLimit(timing.syncTicks());
        peer.setQuorumVerifier(new QuorumMaj(voters(settings)), false);
        peer.initConfigInZKDatabase();
        peer.initialize();
    }

    @Override
    public void start() {
        peer.start();
    }

    @Override
    public @Nullable ZooKeeperServer server() {
        return peer.getActiveServer();
    }

    @Override
    public CompletableFuture<Void> stopped() {
        return stopped;
    }

    @Override
    public void stop() {
        peer.shutdown();
        try {
            peer.join(STOP_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static Map<Long, QuorumServer> voters(ZooKeeperSettings settings) {
        Map<Long, QuorumServer> voters = new TreeMap<>();
        for (Member member : settings.members()) {
            long id = member.id();
            voters.put(
                    id,
                    new QuorumServer(id, Ports.socketAddress(member.quorum()), Ports.socketAddress(member.election())));
        }
        return voters;
    }
}
