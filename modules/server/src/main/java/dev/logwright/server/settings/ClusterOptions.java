package dev.logwright.server.settings;

import static dev.logwright.broker.settings.ValueType.BOOLEAN;
import static dev.logwright.broker.settings.ValueType.intFrom;
import static dev.logwright.broker.settings.ValueType.longFrom;

import dev.logwright.broker.settings.InvalidSettingException;
import dev.logwright.broker.settings.Setting;
import dev.logwright.coordination.zookeeper.real.ConnectString;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The settings of a broker in a cluster. Without the first, the others have no effect. */
public final class ClusterOptions {
    static final Setting<String> CONNECT = new Setting<>(
            "zookeeper.connect",
            BrokerSettings.OPTIONAL_TEXT,
            "",
            "The ensemble, as `host:port,host:port/chroot`. Without it the broker runs alone.");
    public static final Setting<Integer> SESSION_TIMEOUT_MS = new Setting<>(
            "zookeeper.session.timeout.ms",
            intFrom(1),
            "18000",
            "How long a broker may be silent before it counts as dead. ZooKeeper keeps it between 2 and 20 of its ticks.");
    public static final Setting<Integer> CONNECTION_TIMEOUT_MS = new Setting<>(
            "zookeeper.connection.timeout.ms", intFrom(1), "18000", "How long to try to reach ZooKeeper at start-up.");
    public static final Setting<Boolean> AUTO_LEADER_REBALANCE = new Setting<>(
            "auto.leader.rebalance.enable", BOOLEAN, "true", "Whether leadership returns to preferred replicas.");
    public static final Setting<Long> IMBALANCE_CHECK_SECONDS = new Setting<>(
            "leader.imbalance.check.interval.seconds", longFrom(1), "300", "How often the controller sees to that.");
    public static final Setting<Boolean> CONTROLLED_SHUTDOWN = new Setting<>(
            "controlled.shutdown.enable",
            BOOLEAN,
            "true",
            "Whether a broker hands over its partitions before it stops.");
    public static final Setting<Long> REPLICA_LAG_MS = new Setting<>(
            "replica.lag.time.max.ms", longFrom(1), "30000", "How long a follower may be behind and stay in sync.");
    public static final Setting<Integer> REPLICA_FETCH_WAIT_MS = new Setting<>(
            "replica.fetch.wait.max.ms",
            intFrom(1),
            "500",
            "How long a leader holds a follower's fetch when it has nothing new; at most replica.lag.time.max.ms.");
    public static final Setting<Integer> REPLICA_FETCH_MAX_BYTES = new Setting<>(
            "replica.fetch.max.bytes",
            intFrom(1),
            "1048576",
            "The most that a follower copies of one partition at a time. A larger batch still gets through.");
    public static final Setting<Integer> REPLICA_TIMEOUT_MS = new Setting<>(
            "replica.socket.timeout.ms", intFrom(1), "30000", "How long a follower waits for a leader that is silent.");

    public static final List<Setting<?>> ALL = List.of(
            CONNECT,
            SESSION_TIMEOUT_MS,
            CONNECTION_TIMEOUT_MS,
            AUTO_LEADER_REBALANCE,
            IMBALANCE_CHECK_SECONDS,
            CONTROLLED_SHUTDOWN,
            REPLICA_LAG_MS,
            REPLICA_FETCH_WAIT_MS,
            REPLICA_FETCH_MAX_BYTES,
            REPLICA_TIMEOUT_MS);

    private ClusterOptions() {}

    /** Returns the ensemble, if one is set, or throws an {@link InvalidSettingException} if no cluster could run so. */
    static Optional<ConnectString> ensemble(Map<String, String> values) {
        if (CONNECT.in(values).isEmpty()) {
            return Optional.empty();
        }
        if (REPLICA_FETCH_WAIT_MS.in(values) > REPLICA_LAG_MS.in(values)) {
            throw new InvalidSettingException(REPLICA_FETCH_WAIT_MS.name() + " cannot be "
                    + REPLICA_FETCH_WAIT_MS.in(values) + ": it must be at most " + REPLICA_LAG_MS.name() + ", which is "
                    + REPLICA_LAG_MS.in(values) + ", or an idle follower would seem to lag");
        }
        try {
            return Optional.of(ConnectString.parse(CONNECT.in(values)));
        } catch (IllegalArgumentException e) {
            throw new InvalidSettingException(CONNECT.name() + ": " + e.getMessage());
        }
    }
}
