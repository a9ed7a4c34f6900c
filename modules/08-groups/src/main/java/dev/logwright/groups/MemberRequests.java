package dev.logwright.groups;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.network.Exchange;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Heartbeat;
import dev.logwright.wire.message.JoinGroup;
import dev.logwright.wire.message.LeaveGroup;
import dev.logwright.wire.message.OffsetCommit;
import dev.logwright.wire.message.SyncGroup;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Serves the four requests by which a consumer gets into a group, stays in it and leaves it. */
final class MemberRequests {
    private static final int FIRST_VERSION_WITH_MANY_LEAVERS = 3;

    private final GroupCoordinator coordinator;
    private final Admission admission;

    MemberRequests(GroupCoordinator coordinator, Admission admission) {
        this.coordinator = coordinator;
        this.admission = admission;
    }

    CompletableFuture<JoinGroup.Response> join(JoinGroup.Request request, Exchange exchange) {
        return Refusal.answering(
                () -> whileConnected(admission.admit(request, exchange), exchange),
                refusal -> Admission.refused(refusal.error(), request.memberId()));
    }

    CompletableFuture<SyncGroup.Response> sync(SyncGroup.Request request, Exchange exchange) {
        return Refusal.answering(
                () -> whileConnected(assignmentFor(request), exchange)
                        .thenApply(assignment -> new SyncGroup.Response(0, ErrorCode.NONE, assignment)),
                refusal -> new SyncGroup.Response(
                        0, ifLoading(refusal.error(), ErrorCode.REBALANCE_IN_PROGRESS), Member.NOTHING));
    }

    CompletableFuture<Heartbeat.Response> heartbeat(Heartbeat.Request request) {
        var claim = new Claim(request.generationId(), request.memberId(), request.groupInstanceId());
        return Refusals.answering(
                        () -> group(request.groupId()).judge(claim, Fence::ofHeartbeat),
                        error -> ifLoading(error, ErrorCode.NONE))
                .thenApply(error -> new Heartbeat.Response(0, error));
    }

    CompletableFuture<LeaveGroup.Response> leave(LeaveGroup.Request request, Exchange exchange) {
        return Refusals.answering(
                () -> {
                    Group group = group(request.groupId());
                    if (exchange.header().apiVersion() < FIRST_VERSION_WITH_MANY_LEAVERS) {
                        return new LeaveGroup.Response(0, remove(group, request.memberId(), null), List.of());
                    }
                    List<LeaveGroup.MemberResponse> each = request.members().stream()
                            .map(leaver -> new LeaveGroup.MemberResponse(
                                    leaver.memberId(),
                                    leaver.groupInstanceId(),
                                    remove(group, leaver.memberId(), leaver.groupInstanceId())))
                            .toList();
                    return new LeaveGroup.Response(0, ErrorCode.NONE, each);
                },
                error -> new LeaveGroup.Response(0, error, List.of()));
    }

    private CompletableFuture<ByteBuffer> assignmentFor(SyncGroup.Request request) {
        Group group = group(request.groupId());
        // Only the leader sends any. They replace those that the members hold, and may take more memory.
        if (!request.assignments().isEmpty()) {
            long given = request.assignments().stream()
                    .mapToLong(share -> share.assignment().remaining())
                    .sum();
            long held = group.roster().members().stream()
                    .mapToLong(member -> member.assignment().remaining())
                    .sum();
            coordinator.requireRoom(given - held, ErrorCode.GROUP_MAX_SIZE_REACHED);
        }
        return group.sync(
                new Claim(request.generationId(), request.memberId(), request.groupInstanceId()),
                request.assignments());
    }

    private Group group(String groupId) {
        return coordinator.shardOf(groupId).group(groupId);
    }

    private static ErrorCode remove(Group group, String memberId, @Nullable String instanceId) {
        // An administrator knows a static member only by its instance id.
        String id = memberId.isEmpty()
                ? group.roster().withInstanceId(instanceId).map(Member::id).orElse("")
                : memberId;
        ErrorCode verdict = group.roster().isInvited(id)
                ? ErrorCode.NONE
                : group.judge(new Claim(OffsetCommit.NO_GENERATION, id, instanceId), Fence::ofIdentity);
        if (verdict == ErrorCode.NONE) {
            group.leave(id);
        }
        return verdict;
    }

    /** A member whose connection breaks is waiting no more, and its session runs again. */
    private static <T> CompletableFuture<T> whileConnected(CompletableFuture<T> answer, Exchange exchange) {
        exchange.waitsOn(1, () -> answer.completeExceptionally(Refusals.of(ErrorCode.NETWORK_EXCEPTION)));
        return answer;
    }

    /** Java's consumer takes "still loading" for a fatal error in a heartbeat or a sync, so Kafka never sends it there. */
    private static ErrorCode ifLoading(ErrorCode error, ErrorCode instead) {
        return error == ErrorCode.COORDINATOR_LOAD_IN_PROGRESS ? instead : error;
    }
}
