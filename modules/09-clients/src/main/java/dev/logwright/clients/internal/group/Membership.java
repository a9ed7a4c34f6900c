package dev.logwright.clients.internal.group;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.groups.assignor.ConsumerProtocol;
import dev.logwright.groups.assignor.Subscription;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.EventLoop;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.ProtocolException;
import dev.logwright.wire.message.JoinGroup;
import dev.logwright.wire.message.LeaveGroup;
import dev.logwright.wire.message.SyncGroup;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The requests by which a member comes and goes. What their answers mean is kept in its {@link Standing}. */
final class Membership {
    private final EventLoop loop;
    private final GroupSettings group;
    private final Coordinator coordinator;
    private final Standing standing;
    private final Topics topics;

    Membership(EventLoop loop, GroupSettings group, Coordinator coordinator, Standing standing, Topics topics) {
        this.loop = loop;
        this.group = group;
        this.coordinator = coordinator;
        this.standing = standing;
        this.topics = topics;
    }

    /** Makes one attempt to join and sync. */
    void join(List<TopicPartition> owned) {
        standing.beginJoin();
        var subscription = new Subscription(List.copyOf(topics.names()), owned, standing.generation());
        List<JoinGroup.Protocol> protocols = group.strategies().stream()
                .map(each ->
                        new JoinGroup.Protocol(each.protocol(), ConsumerProtocol.writeSubscription(subscription, each)))
                .toList();
        sendJoin(protocols);
    }

    /**
     * Stops being a member. A static one does not say so: its place is kept for a session, in case it comes back. The
     * future never fails, since a member that the coordinator does not hear leave is only removed a little later.
     */
    CompletableFuture<Void> leave() {
        String memberId = standing.memberId();
        if (standing.isJoining()) {
            coordinator.hangUp();
        }
        standing.leave();
        if (memberId.isEmpty() || group.instanceId() != null) {
            return completedFuture(null);
        }
        var request = new LeaveGroup.Request(group.id(), memberId, List.of(new LeaveGroup.Member(memberId, null)));
        return coordinator
                .send(LeaveGroup.API, request, 0, LeaveGroup.Response::error)
                .handle((answer, failure) -> null);
    }

    private void sendJoin(List<JoinGroup.Protocol> protocols) {
        var request = new JoinGroup.Request(
                group.id(),
                group.sessionTimeoutMillis(),
                // Members join when they next poll, so that is how long the coordinator must be willing to wait.
                group.maxPollIntervalMillis(),
                standing.memberId(),
                group.instanceId(),
                ConsumerProtocol.TYPE,
                protocols);
        then(
                coordinator.send(JoinGroup.API, request, group.maxPollIntervalMillis(), JoinGroup.Response::error),
                answer -> {
                    switch (answer.error()) {
                        case NONE -> joined(answer);
                        case MEMBER_ID_REQUIRED -> {
                            standing.named(answer.memberId());
                            sendJoin(protocols);
                        }
                        default -> standing.joinFailed(ClientFailure.of(answer.error()));
                    }
                });
    }

    private void joined(JoinGroup.Response answer) {
        standing.admitted(answer.memberId(), answer.generationId());
        if (answer.leader().equals(answer.memberId())) {
            then(Leader.assign(answer, topics), this::sync);
        } else {
            topics.stopLeading();
            sync(List.of());
        }
    }

    private void sync(List<SyncGroup.Assignment> assignments) {
        var request = new SyncGroup.Request(
                group.id(), standing.generation(), standing.memberId(), group.instanceId(), assignments);
        then(
                coordinator
                        .send(SyncGroup.API, request, group.maxPollIntervalMillis(), SyncGroup.Response::error)
                        .thenApply(Membership::partitionsIn),
                standing::granted);
    }

    private static List<TopicPartition> partitionsIn(SyncGroup.Response answer) {
        if (answer.error() != ErrorCode.NONE) {
            throw ClientFailure.of(answer.error());
        }
        try {
            return ConsumerProtocol.readAssignment(answer.assignment());
        } catch (ProtocolException e) {
            throw Leader.unreadable(e);
        }
    }

    /** Goes on with the join, unless it has been abandoned meanwhile. */
    private <T> void then(CompletableFuture<T> step, Consumer<T> next) {
        int era = standing.era();
        loop.when(
                step,
                value -> {
                    if (standing.era() == era) {
                        next.accept(value);
                    }
                },
                failure -> {
                    if (standing.era() == era) {
                        standing.joinFailed(ClientFailure.from(failure));
                    }
                });
    }
}
