package dev.logwright.simulator.check;

import dev.logwright.groups.assignor.ConsumerProtocol;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.simulated.Packet;
import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.world.Decision;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.simulator.world.World;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.OffsetCommit;
import dev.logwright.wire.message.OffsetFetch;
import dev.logwright.wire.message.SyncGroup;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Checks what coordinators tell the members of their groups, from the requests and responses on the network (H7). */
final class GroupWatch {
    private record Key(String groupId, TopicPartition partition) {}

    private record Tenure(Key key, int generation) {}

    private final World world;
    private final Map<Tenure, String> owners = new LinkedHashMap<>();
    private final Map<String, Integer> latestAssigned = new TreeMap<>();
    private final Map<Key, Commits> commits = new LinkedHashMap<>();

    /** Orders requests and responses more finely than the clock does. */
    private long moment;

    private GroupWatch(World world) {
        this.world = world;
    }

    static void watch(World world) {
        var watch = new GroupWatch(world);
        world.calls().overhear(SyncGroup.API, (packet, request) -> response -> watch.onSynced(request, response));
        world.calls().overhear(OffsetCommit.API, watch::onCommit);
        world.calls().overhear(OffsetFetch.API, watch::onFetch);
    }

    private void onSynced(SyncGroup.Request request, SyncGroup.Response response) {
        if (response.error() != ErrorCode.NONE) {
            return;
        }
        latestAssigned.merge(request.groupId(), request.generationId(), Math::max);
        // A static member is the same owner after a restart, under a new member id.
        String owner = Objects.requireNonNullElse(request.groupInstanceId(), request.memberId());
        for (TopicPartition partition : ConsumerProtocol.readAssignment(response.assignment())) {
            String other = owners.put(new Tenure(new Key(request.groupId(), partition), request.generationId()), owner);
            if (other != null && !other.equals(owner)) {
                report(
                        request.groupId(),
                        "generation " + request.generationId() + " gives " + partition + " to both " + other + " and "
                                + owner);
            }
        }
    }

    private Consumer<OffsetCommit.Response> onCommit(Packet packet, OffsetCommit.Request request) {
        int assignedBefore = latestAssigned.getOrDefault(request.groupId(), -1);
        Map<TopicPartition, Commits.Attempt> attempts = new LinkedHashMap<>();
        request.topics()
                .forEach(topic -> topic.partitions().forEach(part -> {
                    var partition = new TopicPartition(topic.name(), part.index());
                    attempts.put(
                            partition, commitsOf(request.groupId(), partition).begin(part.offset(), ++moment));
                }));
        return response -> response.topics()
                .forEach(topic -> topic.partitions().forEach(part -> {
                    Objects.requireNonNull(attempts.get(new TopicPartition(topic.name(), part.index())))
                            .end(part.error(), ++moment);
                    if (part.error() == ErrorCode.NONE
                            && request.generationId() >= 0
                            && request.generationId() < assignedBefore) {
                        report(
                                request.groupId(),
                                packet.to() + " accepts a commit from generation " + request.generationId()
                                        + ", sent after the partitions were handed out for generation "
                                        + assignedBefore);
                    }
                }));
    }

    private Consumer<OffsetFetch.Response> onFetch(Packet packet, OffsetFetch.Request request) {
        long asked = ++moment;
        return response -> response.topics()
                .forEach(topic -> topic.partitions().forEach(part -> {
                    var partition = new TopicPartition(topic.name(), part.index());
                    if (part.error() == ErrorCode.NONE && isCoordinator(packet.to(), request.groupId())) {
                        commitsOf(request.groupId(), partition)
                                .objectionTo(part.offset(), asked)
                                .ifPresent(objection -> report(
                                        request.groupId(),
                                        packet.to() + " gives " + part.offset() + " as the offset of " + partition
                                                + ", " + objection));
                    }
                }));
    }

    /** One that has been deposed and has not heard may be behind the times. */
    private boolean isCoordinator(String host, String groupId) {
        return world.decisions()
                .homeOf(groupId)
                .filter(home -> SimulatedBroker.hostOf(home.leader()).equals(host))
                .flatMap(home -> world.broker(home.leader())
                        .replica(home.partition())
                        .filter(replica -> replica.leaderEpoch() == home.leaderEpoch()))
                .isPresent();
    }

    private Commits commitsOf(String groupId, TopicPartition partition) {
        return commits.computeIfAbsent(new Key(groupId, partition), none -> new Commits());
    }

    private void report(String groupId, String what) {
        TopicPartition home =
                world.decisions().homeOf(groupId).map(Decision::partition).orElse(null);
        world.trace().report(Invariant.GROUPS_KEEP_THEIR_PLACE, home, "In the group " + groupId + ", " + what);
    }
}
