package dev.logwright.coordination.message;

import dev.logwright.broker.catalog.Node;
import dev.logwright.broker.catalog.Placement;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.coordination.Credentials;
import dev.logwright.coordination.znode.Tombstone;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.VersionRange;
import java.util.List;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Asks for the state of the cluster, and waits until there is a newer one than the broker has. */
public final class Poll {
    public static final Api<Request, Response> API = Api.of(
                    1000, "Poll", new VersionRange(0, 0), 0, Request.class, Response.class)
            .unadvertised();

    private Poll() {}

    /**
     * One poll.
     *
     * @param actedOn the last state that the broker has finished acting on
     */
    public record Request(Credentials credentials, Position actedOn, int maxWaitMillis) {}

    /**
     * A state of the cluster.
     *
     * @param whole whether the last two lists are complete, or hold only what has changed since {@code actedOn}
     */
    public record Response(
            ErrorCode error,
            Position position,
            int controller,
            List<Node> brokers,
            boolean whole,
            List<TopicEntry> topics,
            List<Tombstone> deleted) {
        public static Response refusal(ErrorCode error) {
            return new Response(error, Position.NOWHERE, -1, List.of(), false, List.of(), List.of());
        }
    }

    /**
     * News of a {@link Topic}.
     *
     * @param planVersion rises with each change to where its replicas should be
     * @param partitions those that the broker has not seen as they now are, in order
     */
    public record TopicEntry(
            String name, UUID id, int planVersion, List<PartitionEntry> partitions, List<SettingEntry> settings) {
        public static TopicEntry of(Topic topic, int planVersion, IntPredicate isNews) {
            List<Placement> all = topic.partitions();
            List<PartitionEntry> partitions = IntStream.range(0, all.size())
                    .filter(isNews)
                    .mapToObj(index -> new PartitionEntry(index, all.get(index)))
                    .toList();
            List<SettingEntry> settings = topic.settings().entrySet().stream()
                    .map(setting -> new SettingEntry(setting.getKey(), setting.getValue()))
                    .toList();
            return new TopicEntry(topic.name(), topic.id(), planVersion, partitions, settings);
        }

        /** Returns the topic as it is now, given what was known under its name at {@code actedOn}. */
        public Topic update(@Nullable Topic known) {
            var placements = new TreeMap<Integer, Placement>();
            if (known != null && known.id().equals(id)) {
                known.partitions().forEach(placement -> placements.put(placements.size(), placement));
            }
            partitions.forEach(partition -> placements.put(partition.index(), partition.placement()));
            var values = new TreeMap<String, String>();
            settings.forEach(setting -> values.put(setting.name(), setting.value()));
            return new Topic(name, id, List.copyOf(placements.values()), values);
        }
    }

    public record PartitionEntry(int index, Placement placement) {}

    public record SettingEntry(String name, String value) {}
}
