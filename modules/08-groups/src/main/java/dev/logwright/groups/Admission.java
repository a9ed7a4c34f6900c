package dev.logwright.groups;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.network.Exchange;
import dev.logwright.runtime.Environment;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.JoinGroup;
import dev.logwright.wire.message.OffsetCommit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a JoinGroup may go ahead, and as whom: a newcomer, a member, or a static member that has restarted.
 *
 * <p>A newcomer has no member id, and its first JoinGroup only gets it one. That is an <em>invitation</em>: it becomes a
 * member when it joins again with the id.
 */
final class Admission {
    private static final int FIRST_VERSION_WITH_INVITATIONS = 4;
    private static final int MOST_PROTOCOLS = 32;

    private final GroupCoordinator coordinator;
    private final GroupSettings settings;
    private final Environment environment;

    Admission(GroupCoordinator coordinator, GroupSettings settings, Environment environment) {
        this.coordinator = coordinator;
        this.settings = settings;
        this.environment = environment;
    }

    CompletableFuture<JoinGroup.Response> admit(JoinGroup.Request request, Exchange exchange) {
        requireWellFormed(request);
        Shard shard = coordinator.shardOf(request.groupId());
        Group group = shard.group(request.groupId());
        Optional<Member> former = former(group, request);
        Member member = asMember(request, former, exchange);
        requireCompatible(group, member, former);
        requirePlace(group, member, former);

        shard.activate(group);
        boolean hasNoId = request.memberId().isEmpty();
        if (hasNoId && former.isPresent()) {
            return group.replace(former.get(), member);
        }
        if (hasNoId && !member.isStatic() && exchange.header().apiVersion() >= FIRST_VERSION_WITH_INVITATIONS) {
            // A client that timed out and tried again with no id would leave a ghost in the group each time.
            group.invite(member);
            return completedFuture(refused(ErrorCode.MEMBER_ID_REQUIRED, member.id()));
        }
        return group.join(member);
    }

    static JoinGroup.Response refused(ErrorCode error, String memberId) {
        return new JoinGroup.Response(0, error, -1, "", "", memberId, List.of());
    }

    private void requireWellFormed(JoinGroup.Request request) {
        if (request.groupId().isEmpty()) {
            throw Refusals.of(ErrorCode.INVALID_GROUP_ID);
        }
        if (request.sessionTimeoutMs() < settings.get(GroupSettings.MIN_SESSION_MS)
                || request.sessionTimeoutMs() > settings.get(GroupSettings.MAX_SESSION_MS)) {
            throw Refusals.of(ErrorCode.INVALID_SESSION_TIMEOUT);
        }
        if (request.protocolType().isEmpty()
                || request.protocols().isEmpty()
                || request.protocols().size() > MOST_PROTOCOLS) {
            throw Refusals.of(ErrorCode.INCONSISTENT_GROUP_PROTOCOL);
        }
    }

    /** Returns the member that the sender was until now, if it was one. */
    private static Optional<Member> former(Group group, JoinGroup.Request request) {
        Roster roster = group.roster();
        if (request.memberId().isEmpty()) {
            return roster.withInstanceId(request.groupInstanceId());
        }
        if (roster.isInvited(request.memberId()) && request.groupInstanceId() == null) {
            return Optional.empty();
        }
        Refusals.check(group.judge(
                new Claim(OffsetCommit.NO_GENERATION, request.memberId(), request.groupInstanceId()),
                Fence::ofIdentity));
        return Optional.of(roster.get(request.memberId()));
    }

    private Member asMember(JoinGroup.Request request, Optional<Member> former, Exchange exchange) {
        String clientId = Objects.requireNonNullElse(exchange.header().clientId(), "");
        String instanceId = former.isPresent() ? former.get().instanceId() : request.groupInstanceId();
        return new Member(
                request.memberId().isEmpty() ? newId(clientId, instanceId) : request.memberId(),
                instanceId,
                clientId,
                "/" + exchange.peer().host(),
                request.sessionTimeoutMs(),
                // A member that allows no time at all could never lead, and its group would rebalance for ever.
                request.rebalanceTimeoutMs() > 0 ? request.rebalanceTimeoutMs() : request.sessionTimeoutMs(),
                request.protocolType(),
                request.protocols(),
                Member.NOTHING);
    }

    private String newId(String clientId, @Nullable String instanceId) {
        return instanceId == null
                ? MemberIds.forDynamic(clientId, environment.random())
                : MemberIds.forStatic(instanceId, environment.clock().wallMillis(), environment.random());
    }

    private static void requireCompatible(Group group, Member member, Optional<Member> former) {
        var together = new ArrayList<>(group.roster().members());
        former.ifPresent(together::remove);
        together.add(member);
        if (!together.get(0).protocolType().equals(member.protocolType())
                || Rebalance.chooseProtocol(together).isEmpty()) {
            throw Refusals.of(ErrorCode.INCONSISTENT_GROUP_PROTOCOL);
        }
    }

    private void requirePlace(Group group, Member member, Optional<Member> former) {
        boolean hasPlace = former.isPresent() || group.roster().isInvited(member.id());
        if (!hasPlace && group.roster().places() >= settings.get(GroupSettings.MAX_SIZE)) {
            throw Refusals.of(ErrorCode.GROUP_MAX_SIZE_REACHED);
        }
        coordinator.requireRoom(
                member.sizeInBytes() - former.map(Member::sizeInBytes).orElse(0L), ErrorCode.GROUP_MAX_SIZE_REACHED);
    }
}
