package dev.logwright.groups;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.catalog.Cluster;
import dev.logwright.broker.network.Handler;
import dev.logwright.broker.network.Route;
import dev.logwright.broker.partition.Partitions;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.DeleteGroups;
import dev.logwright.wire.message.DescribeGroups;
import dev.logwright.wire.message.Heartbeat;
import dev.logwright.wire.message.JoinGroup;
import dev.logwright.wire.message.LeaveGroup;
import dev.logwright.wire.message.ListGroups;
import dev.logwright.wire.message.OffsetCommit;
import dev.logwright.wire.message.OffsetDelete;
import dev.logwright.wire.message.OffsetFetch;
import dev.logwright.wire.message.SyncGroup;
import dev.logwright.wire.message.TxnOffsetCommit;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Coordinates the groups of every partition of {@code __consumer_offsets} that this broker leads. Show it each state of
 * the cluster after {@link Partitions} has acted on it.
 */
public final class GroupCoordinator implements Catalog.Listener {
    public static final String TOPIC = "__consumer_offsets";

    private static final Logger LOG = LoggerFactory.getLogger(GroupCoordinator.class);
    private static final long WARNING_INTERVAL_MILLIS = 60_000;

    private final Environment environment;
    private final GroupSettings settings;
    private final Partitions partitions;
    private final Shards<Shard> shards;
    private final Alarm expiry;
    private long nextWarning = Long.MIN_VALUE;

    public GroupCoordinator(Environment environment, GroupSettings settings, int self, Partitions partitions) {
        this.environment = environment;
        this.settings = settings;
        this.partitions = partitions;
        this.shards = new Shards<>(settings.topic(), self, this::openShard);
        this.expiry = new Alarm(environment, this::expireOffsets);
    }

    public List<Handler<?, ?>> handlers() {
        var members = new MemberRequests(this, new Admission(this, settings, environment));
        var commits = new CommitRequests(this, settings, environment.clock());
        var fetches = new OffsetFetchRequests(this);
        var admin = new AdminRequests(this);
        return List.of(
                new Route<>(JoinGroup.API, members::join),
                new Route<>(SyncGroup.API, members::sync),
                Route.of(Heartbeat.API, members::heartbeat),
                new Route<>(LeaveGroup.API, members::leave),
                Route.of(OffsetCommit.API, commits::commit),
                Route.of(TxnOffsetCommit.API, commits::commitInTransaction),
                Route.of(OffsetFetch.API, fetches::fetch),
                Route.of(OffsetDelete.API, admin::deleteOffsets),
                Route.of(DescribeGroups.API, admin::describe),
                Route.of(ListGroups.API, admin::list),
                Route.of(DeleteGroups.API, admin::delete));
    }

    /** Loading goes on in the background: until it ends, the partition's groups are told to ask again. */
    @Override
    public CompletableFuture<Void> onChange(Cluster next) {
        boolean topicDeleted =
                !next.topics().keySet().containsAll(cluster().topics().keySet());
        shards.update(next);
        if (next.topics().containsKey(TOPIC)) {
            expireOffsetsIn(topicDeleted ? 0 : settings.get(GroupSettings.RETENTION_CHECK_INTERVAL_MS));
        }
        return completedFuture(null);
    }

    public void stop() {
        expiry.stop();
        shards.stop();
    }

    /** Describes up to {@code mostGroups} groups of each partition that this broker leads and has loaded. */
    public List<ShardSummary> summarize(int mostGroups) {
        return shards.byPartition().entrySet().stream()
                .flatMap(shard -> ShardSummary.of(shard.getKey(), shard.getValue(), cluster(), mostGroups).stream())
                .toList();
    }

    /** Returns the partition of the topic that keeps a group. */
    public static TopicPartition homeOf(String groupId, int partitions) {
        return new TopicPartition(TOPIC, InternalTopic.partitionOf(groupId, partitions));
    }

    Shard shardOf(String groupId) {
        return shards.of(groupId);
    }

    Collection<Shard> shards() {
        return shards.all();
    }

    Cluster cluster() {
        return shards.cluster();
    }

    /** Refuses to let the groups grow beyond their memory. What does not grow them always has room. */
    void requireRoom(long growth, ErrorCode otherwise) {
        if (growth > 0 && shards.sizeInBytes() + growth > settings.maxBytes()) {
            if (environment.clock().monotonicMillis() >= nextWarning) {
                nextWarning = environment.clock().monotonicMillis() + WARNING_INTERVAL_MILLIS;
                LOG.warn(
                        "Refusing new members and offsets, which would exceed logwright.max.group.bytes ({}). Delete groups, or raise it",
                        settings.maxBytes());
            }
            throw Refusals.of(otherwise);
        }
    }

    private Shard openShard(TopicPartition partition, int leaderEpoch) {
        int timeoutMillis = settings.get(GroupSettings.COMMIT_TIMEOUT_MS);
        return new Shard(
                environment, settings, new OffsetsLog(environment, partitions, partition, leaderEpoch, timeoutMillis));
    }

    private void expireOffsetsIn(long delayMillis) {
        expiry.ringBy(environment.clock().monotonicMillis() + Math.min(delayMillis, Integer.MAX_VALUE));
    }

    private void expireOffsets() {
        long retention = settings.get(GroupSettings.RETENTION_MINUTES) * 60_000L;
        for (Shard shard : shards()) {
            var outcome = Refusals.outcome(() -> shard.delete(() ->
                    new OffsetExpiry(shard, cluster(), environment.clock().wallMillis(), retention).tombstones()));
            // What a shard cannot delete now, it deletes next time.
            environment.loop().when(outcome, error -> {});
        }
        expireOffsetsIn(settings.get(GroupSettings.RETENTION_CHECK_INTERVAL_MS));
    }
}
