package dev.logwright.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.testkit.Seed;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.connection.ClientConnection;
import dev.logwright.wire.message.DescribeGroups;
import dev.logwright.wire.message.FindCoordinator;
import dev.logwright.wire.message.Heartbeat;
import dev.logwright.wire.message.JoinGroup;
import dev.logwright.wire.message.LeaveGroup;
import dev.logwright.wire.message.OffsetCommit;
import dev.logwright.wire.message.OffsetFetch;
import dev.logwright.wire.message.SyncGroup;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A member of the group "g" that does only what a test tells it to, one request at a time. */
final class GroupMember {
    static final String GROUP = "g";
    static final int SESSION_MS = 10_000;
    static final int REBALANCE_MS = 60_000;

    final SimulatedBroker broker;
    ClientConnection connection;
    String id = "";

    @Nullable
    String instanceId;

    int generation = -1;
    String protocolType = "consumer";
    List<JoinGroup.Protocol> protocols = subscribedTo("t");

    GroupMember(SimulatedBroker broker) {
        this.broker = broker;
        this.connection = broker.connect();
    }

    static GroupMember named(SimulatedBroker broker, String instanceId) {
        var member = new GroupMember(broker);
        member.instanceId = instanceId;
        return member;
    }

    static List<JoinGroup.Protocol> subscribedTo(String topic) {
        var bytes = ByteBuffer.allocate(12 + topic.length()).putShort((short) 0).putInt(1);
        bytes.putShort((short) topic.length()).put(topic.getBytes(UTF_8)).putInt(-1);
        return List.of(new JoinGroup.Protocol("range", bytes.flip()));
    }

    /** Takes the members through a whole rebalance. The first must be the leader, and gives each its own id. */
    static void settle(GroupMember... members) {
        var joins = Stream.of(members).map(GroupMember::join).toList();
        joins.forEach(
                join -> assertThat(members[0].broker.loop.await(join).error()).isEqualTo(ErrorCode.NONE));
        members[0].broker.loop.await(members[0].sync(members));
        for (GroupMember member : members) {
            assertThat(member.assignment()).isEqualTo(member.id);
        }
    }

    /** Gets an id first if it needs one, and returns once the request is with the coordinator. */
    CompletableFuture<JoinGroup.Response> join() {
        CompletableFuture<JoinGroup.Response> answer = joinOnce();
        return answer.isDone() && answer.join().error() == ErrorCode.MEMBER_ID_REQUIRED ? joinOnce() : answer;
    }

    CompletableFuture<JoinGroup.Response> joinOnce() {
        var request = new JoinGroup.Request(GROUP, SESSION_MS, REBALANCE_MS, id, instanceId, protocolType, protocols);
        CompletableFuture<JoinGroup.Response> answer = connection
                .send(JoinGroup.API, request)
                .thenApply(response -> {
                    id = response.memberId();
                    generation = response.error() == ErrorCode.NONE ? response.generationId() : generation;
                    return response;
                });
        broker.loop.advance(100);
        return answer;
    }

    CompletableFuture<SyncGroup.Response> sync(GroupMember... assigned) {
        List<SyncGroup.Assignment> shares = Stream.of(assigned)
                .map(member -> new SyncGroup.Assignment(member.id, UTF_8.encode(member.id)))
                .toList();
        return connection.send(SyncGroup.API, new SyncGroup.Request(GROUP, generation, id, instanceId, shares));
    }

    String assignment() {
        SyncGroup.Response response = broker.loop.await(sync());
        assertThat(response.error()).isEqualTo(ErrorCode.NONE);
        return UTF_8.decode(response.assignment()).toString();
    }

    ErrorCode heartbeat() {
        return call(Heartbeat.API, new Heartbeat.Request(GROUP, generation, id, instanceId))
                .error();
    }

    /** Lets time pass, with a heartbeat every few seconds. */
    void stayFor(long millis) {
        for (long left = millis; left > 0; left -= 3_000) {
            broker.loop.advance(Math.min(left, 3_000));
            heartbeat();
        }
    }

    ErrorCode leave() {
        return call(LeaveGroup.API, new LeaveGroup.Request(GROUP, id, List.of(new LeaveGroup.Member(id, instanceId))))
                .members()
                .get(0)
                .error();
    }

    ErrorCode commit(String topic, long offset) {
        return commit(GROUP, topic, List.of(new OffsetCommit.PartitionRequest(0, offset, -1, null)))
                .get(0);
    }

    List<ErrorCode> commit(String group, String topic, List<OffsetCommit.PartitionRequest> partitions) {
        var topics = List.of(new OffsetCommit.TopicRequest(topic, partitions));
        return call(OffsetCommit.API, new OffsetCommit.Request(group, generation, id, instanceId, -1, topics))
                .topics()
                .get(0)
                .partitions()
                .stream()
                .map(OffsetCommit.PartitionResponse::error)
                .toList();
    }

    long committed(String topic) {
        var topics = List.of(new OffsetFetch.TopicRequest(topic, List.of(0)));
        OffsetFetch.Response response = call(OffsetFetch.API, new OffsetFetch.Request(GROUP, topics, false));
        assertThat(response.error()).isEqualTo(ErrorCode.NONE);
        return response.topics().get(0).partitions().get(0).offset();
    }

    DescribeGroups.Group describe() {
        return call(DescribeGroups.API, new DescribeGroups.Request(List.of(GROUP), false))
                .groups()
                .get(0);
    }

    private <Q extends Record, R extends Record> R call(Api<Q, R> api, Q request) {
        return broker.loop.await(connection.send(api, request));
    }

    /** Starts a broker that has the topics "t" and "u", and is the coordinator of every group. */
    static SimulatedBroker coordinator(String... settings) {
        var chosen = new TreeMap<>(Map.of("offsets.topic.num.partitions", "1"));
        for (int i = 0; i < settings.length; i += 2) {
            chosen.put(settings[i], settings[i + 1]);
        }
        var broker = new SimulatedBroker(Seed.value(), chosen);
        broker.create("t", 2);
        broker.create("u", 1);
        assertThat(broker.call(FindCoordinator.API, new FindCoordinator.Request(GROUP, (byte) 0))
                        .error())
                .isEqualTo(ErrorCode.NONE);
        return broker;
    }
}
