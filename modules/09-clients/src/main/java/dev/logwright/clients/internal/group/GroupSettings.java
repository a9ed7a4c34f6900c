package dev.logwright.clients.internal.group;

import dev.logwright.clients.internal.SettingsReader;
import dev.logwright.groups.assignor.Strategy;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a consumer that has a {@code group.id}. The names and defaults are Kafka's.
 *
 * @param instanceId null unless the member is static
 * @param strategies the most preferred first
 */
public record GroupSettings(
        String id,
        @Nullable String instanceId,
        List<Strategy> strategies,
        int sessionTimeoutMillis,
        int heartbeatMillis,
        int maxPollIntervalMillis,
        boolean autoCommit,
        int autoCommitMillis) {

    public GroupSettings {
        if (heartbeatMillis >= sessionTimeoutMillis) {
            throw new IllegalArgumentException("heartbeat.interval.ms (" + heartbeatMillis
                    + ") must be less than session.timeout.ms (" + sessionTimeoutMillis + ")");
        }
    }

    /** Returns nothing if there is no {@code group.id}. */
    public static Optional<GroupSettings> read(SettingsReader reader) {
        String id = reader.text("group.id", "");
        String instanceId = reader.text("group.instance.id", "");
        boolean autoCommit = reader.flag("enable.auto.commit", !id.isEmpty());
        if (id.isEmpty() && (autoCommit || !instanceId.isEmpty())) {
            throw new IllegalArgumentException(
                    (autoCommit ? "enable.auto.commit" : "group.instance.id") + " needs a group.id");
        }
        var settings = new GroupSettings(
                id,
                instanceId.isEmpty() ? null : instanceId,
                strategies(reader.text("partition.assignment.strategy", "range,cooperative-sticky")),
                reader.number("session.timeout.ms", 45_000, 1),
                reader.number("heartbeat.interval.ms", 3000, 1),
                reader.number("max.poll.interval.ms", 300_000, 1),
                autoCommit,
                reader.number("auto.commit.interval.ms", 5000, 1));
        return id.isEmpty() ? Optional.empty() : Optional.of(settings);
    }

    /** A member may keep its partitions while it joins only if that is safe whichever strategy the group picks. */
    boolean isCooperative() {
        return strategies.stream().allMatch(Strategy::isCooperative);
    }

    private static List<Strategy> strategies(String text) {
        return Arrays.stream(text.split(",", -1))
                .map(name -> Strategy.named(name.strip())
                        .orElseThrow(() -> new IllegalArgumentException("partition.assignment.strategy cannot be '"
                                + text + "': it must be one or more of range, roundrobin and cooperative-sticky")))
                .distinct()
                .toList();
    }
}
