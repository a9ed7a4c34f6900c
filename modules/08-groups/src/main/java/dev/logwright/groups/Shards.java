package dev.logwright.groups;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Cluster;
import dev.logwright.broker.catalog.Placement;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One shard for each partition of an internal topic that this broker leads. This is all that there is to electing a
 * coordinator, for groups and for transactions alike: it comes and goes with the leadership of a partition.
 */
public final class Shards<S extends CoordinatorShard> {
    /** Makes the shard of a partition that this broker has begun to lead. */
    public interface Opener<S> {
        S open(TopicPartition partition, int leaderEpoch);
    }

    private final InternalTopic topic;
    private final int self;
    private final Opener<S> opener;
    private final Map<Integer, S> byPartition = new TreeMap<>();
    private Cluster cluster = new Cluster("", -1, List.of(), new TreeMap<>());
    private boolean stopped;

    public Shards(InternalTopic topic, int self, Opener<S> opener) {
        this.topic = topic;
        this.self = self;
        this.opener = opener;
    }

    /** Opens and closes shards to match a new state of the cluster. */
    public void update(Cluster next) {
        cluster = next;
        Topic made = cluster.topics().get(topic.name());
        if (made != null && !stopped) {
            for (int index = 0; index < made.partitions().size(); index++) {
                update(index, made.partitions().get(index));
            }
        }
    }

    /** Returns the state that the shards were last matched to. The catalog's own may still be older. */
    public Cluster cluster() {
        return cluster;
    }

    /** Returns the shard that keeps a key, or throws the {@link Refusal} that sends a client to look elsewhere. */
    public S of(String key) {
        return topic.homeOf(key, cluster)
                .map(home -> byPartition.get(home.partition()))
                .orElseThrow(() -> new Refusal(ErrorCode.NOT_COORDINATOR, "another broker coordinates that id"));
    }

    public Collection<S> all() {
        return byPartition().values();
    }

    public long sizeInBytes() {
        return all().stream().mapToLong(CoordinatorShard::sizeInBytes).sum();
    }

    /** Closes every shard, and opens no more. */
    public void stop() {
        stopped = true;
        all().forEach(CoordinatorShard::close);
        byPartition.clear();
    }

    Map<Integer, S> byPartition() {
        return Collections.unmodifiableMap(byPartition);
    }

    /** A shard never outlives its epoch, even if this broker leads the next: another may have led in between. */
    private void update(int index, Placement placement) {
        boolean leading = placement.leader() == self;
        S shard = byPartition.get(index);
        if (shard != null && !(leading && shard.epoch() == placement.leaderEpoch())) {
            shard.close();
            byPartition.remove(index);
        }
        if (leading && !byPartition.containsKey(index)) {
            byPartition.put(index, opener.open(new TopicPartition(topic.name(), index), placement.leaderEpoch()));
        }
    }
}
