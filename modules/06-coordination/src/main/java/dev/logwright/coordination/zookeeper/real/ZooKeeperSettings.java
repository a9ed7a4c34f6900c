package dev.logwright.coordination.zookeeper.real;

import dev.logwright.runtime.Address;
import java.nio.file.Path;
import java.util.List;

/**
 * How to run one ZooKeeper server.
 *
 * @param address where clients connect; port 0 means any that is free
 * @param logDir where the transaction log goes, which may be the same folder as the snapshots' {@code dataDir}
 * @param maxConnectionsPerHost 0 for no limit
 * @param id this server's, among the members
 * @param members the whole ensemble, or nobody for a server that runs alone
 */
public record ZooKeeperSettings(
        Address address,
        Path dataDir,
        Path logDir,
        Timing timing,
        int maxConnectionsPerHost,
        int id,
        List<Member> members) {

    /** One server of an ensemble, as the others reach it: to follow it when it leads, and to vote. */
    public record Member(int id, Address quorum, Address election) {}

    /**
     * ZooKeeper counts time in ticks, and looks for expired sessions once in each.
     *
     * @param initTicks how long a follower may take to catch up with a new leader
     * @param syncTicks how long a leader and a follower wait for each other after that
     */
    public record Timing(int tickMillis, int minSessionMillis, int maxSessionMillis, int initTicks, int syncTicks) {
        /** Allows sessions from two ticks to a minute or more, and keeps the servers patient however short the tick. */
        public static Timing ofTick(int tickMillis) {
            return new Timing(
                    tickMillis,
                    2 * tickMillis,
                    Math.max(20 * tickMillis, 60_000),
                    Math.max(10, 20_000 / tickMillis),
                    Math.max(5, 5_000 / tickMillis));
        }
    }

    public static ZooKeeperSettings alone(Address address, Path dataDir, int tickMillis) {
        return new ZooKeeperSettings(address, dataDir, dataDir, Timing.ofTick(tickMillis), 0, 0, List.of());
    }

    public ZooKeeperSettings withSessionBounds(int minMillis, int maxMillis) {
        var bounded = new Timing(timing.tickMillis(), minMillis, maxMillis, timing.initTicks(), timing.syncTicks());
        return new ZooKeeperSettings(address, dataDir, logDir, bounded, maxConnectionsPerHost, id, members);
    }

    public ZooKeeperSettings inEnsemble(int ownId, List<Member> ensemble) {
        return new ZooKeeperSettings(address, dataDir, logDir, timing, maxConnectionsPerHost, ownId, ensemble);
    }
}
