package dev.logwright.groups;

import static dev.logwright.groups.GroupState.COMPLETING_REBALANCE;
import static dev.logwright.groups.GroupState.EMPTY;
import static dev.logwright.groups.GroupState.PREPARING_REBALANCE;
import static dev.logwright.groups.GroupState.STABLE;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.runtime.Environment;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.JoinGroup;
import dev.logwright.wire.message.SyncGroup;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes one group through its {@linkplain GroupState states}. Each event changes the roster, and {@link #advance} then
 * does whatever has become due. Nobody learns of an assignment before it is safe in the log.
 *
 * <p>To follow one rebalance, read {@link #join}, {@link #endJoining}, {@link #sync} and {@link #handOut}.
 */
final class Group {
    private static final Logger LOG = LoggerFactory.getLogger(Group.class);

    private final String id;
    private final Environment environment;
    private final RebalanceDeadlines deadlines;
    private final GenerationWriter writer;
    private final Roster roster;
    private final Alarm alarm;
    private final WaitingRoom<JoinGroup.Response> joining;
    private final WaitingRoom<ByteBuffer> syncing;
    private final Consumer<Group> onIdle;
    private Generation generation = Generation.NONE;
    private GroupState state = EMPTY;

    /** Whether the leader has handed in this generation's assignments, which may not be stored yet. */
    private boolean assigned;

    /**
     * Carries on from a generation that is in the log. Its members get a whole session to find this coordinator.
     *
     * @param onIdle told when the group has no member, no invitation and no write under way, so that it can be dropped
     */
    Group(
            String id,
            Generation stored,
            Environment environment,
            GroupSettings settings,
            OffsetsLog log,
            Consumer<Group> onIdle) {
        this.id = id;
        this.environment = environment;
        this.deadlines = new RebalanceDeadlines(environment.clock(), settings);
        this.onIdle = onIdle;
        this.writer = new GenerationWriter(id, environment.loop(), log, this::advance);
        this.alarm = new Alarm(environment, this::advance);
        this.roster = new Roster(environment.clock(), alarm, stored.members());
        this.joining = roster.newWaitingRoom();
        this.syncing = roster.newWaitingRoom();
        adopt(stored);
    }

    String id() {
        return id;
    }

    GroupState state() {
        return state;
    }

    Generation generation() {
        return generation;
    }

    Roster roster() {
        return roster;
    }

    String protocolType() {
        return roster.byId().values().stream()
                .findFirst()
                .map(Member::protocolType)
                .orElse(generation.protocolType());
    }

    /** Puts a claim to the group's {@link Fence}. One that passes is a sign of life. */
    ErrorCode judge(Claim claim, BiFunction<Fence, Claim, ErrorCode> rule) {
        ErrorCode verdict = rule.apply(new Fence(state, generation.id(), roster.byId()), claim);
        if (verdict == ErrorCode.NONE || verdict == ErrorCode.REBALANCE_IN_PROGRESS) {
            roster.heardFrom(claim.memberId());
        }
        // A fenced client gives up for good. One that is only unknown joins again.
        boolean mayBeRightful = verdict == ErrorCode.FENCED_INSTANCE_ID && roster.mayBeSuccessor(claim);
        return mayBeRightful ? ErrorCode.UNKNOWN_MEMBER_ID : verdict;
    }

    void invite(Member newcomer) {
        roster.invite(newcomer);
        advance();
    }

    /** Takes in a new member, or one that joins again. The future waits for the next generation, if there is to be one. */
    CompletableFuture<JoinGroup.Response> join(Member member) {
        if (onlyMissedItsAnswer(member)) {
            roster.heardFrom(member.id());
            return completedFuture(Rebalance.answer(generation, member.id()));
        }
        beginRebalance(member.id() + " joined");
        if (!roster.byId().containsKey(member.id())) {
            deadlines.newcomerJoined();
        }
        roster.put(member);
        CompletableFuture<JoinGroup.Response> answer = joining.enter(member.id());
        advance();
        return answer;
    }

    /** Puts a static member that has restarted in its old place, if possible without disturbing the others. */
    CompletableFuture<JoinGroup.Response> replace(Member old, Member restarted) {
        boolean sameWishes = old.protocolType().equals(restarted.protocolType())
                && restarted.protocolNames().contains(generation.protocolName())
                && Subscriptions.topicsOf(List.of(old)).equals(Subscriptions.topicsOf(List.of(restarted)));
        roster.remove(old.id(), ErrorCode.FENCED_INSTANCE_ID);
        Member heir = restarted.withAssignment(old.assignment());
        if (state != STABLE || !sameWishes || Subscriptions.owesARebalance(old, generation.protocolName())) {
            return join(heir);
        }
        // A leader's heir is told that it leads. Nobody will use the assignment that it then works out, but only a
        // leader watches the group's topics for new partitions.
        generation = generation.replacing(old.id(), heir);
        JoinGroup.Response response = Rebalance.answer(generation, heir.id());
        roster.put(heir);
        CompletableFuture<JoinGroup.Response> answer = joining.enter(heir.id());
        store(generation, () -> joining.answer(heir.id(), response), error -> joining.refuse(heir.id(), error));
        return answer;
    }

    /** Gives a member its assignment, once the leader has handed them all in and they are stored. */
    CompletableFuture<ByteBuffer> sync(Claim claim, List<SyncGroup.Assignment> assignments) {
        Refusals.check(judge(claim, Fence::ofHeartbeat));
        if (state == STABLE) {
            return completedFuture(roster.get(claim.memberId()).assignment());
        }
        CompletableFuture<ByteBuffer> answer = syncing.enter(claim.memberId());
        if (claim.memberId().equals(generation.leader()) && !assigned) {
            assigned = true;
            Generation agreed = Rebalance.assign(generation, assignments);
            store(agreed, () -> handOut(agreed), syncing::refuseAll);
        }
        return answer;
    }

    void leave(String memberId) {
        expel(memberId, "left");
        advance();
    }

    /** Sends everyone who is waiting to look for the next coordinator. */
    void close() {
        alarm.stop();
        writer.stop();
        joining.refuseAll(ErrorCode.NOT_COORDINATOR);
        syncing.refuseAll(ErrorCode.NOT_COORDINATOR);
    }

    /** Whether a member that joins again asks for nothing new, so that the present generation can be its answer. */
    private boolean onlyMissedItsAnswer(Member member) {
        Member known = roster.byId().get(member.id());
        if (known == null || state == PREPARING_REBALANCE || !known.protocols().equals(member.protocols())) {
            return false;
        }
        // This is also how the leader of a stable group asks for a rebalance, when it has seen the topics change.
        return state == COMPLETING_REBALANCE || !member.id().equals(generation.leader());
    }

    /** Does whatever has become due, and sets the alarm for the next thing that can. */
    private void advance() {
        roster.expire().forEach(memberId -> expel(memberId, "was silent for its session timeout"));
        if (state == COMPLETING_REBALANCE && now() >= stateEndsAt()) {
            expelAllBut(syncing.memberIds(), member -> true, "did not sync in time");
        }
        if (state == PREPARING_REBALANCE && now() >= stateEndsAt()) {
            endJoining();
        }
        alarm.ringBy(Math.min(stateEndsAt(), roster.nextDeadline()));
        if (roster.places() == 0 && !writer.isBusy()) {
            onIdle.accept(this);
        }
    }

    private long stateEndsAt() {
        return switch (state) {
            case EMPTY, STABLE -> Alarm.NEVER;
            case PREPARING_REBALANCE -> deadlines.joiningEndsAt(roster.members(), joining.memberIds());
            case COMPLETING_REBALANCE ->
                assigned ? Alarm.NEVER : deadlines.syncingEndsAt(roster.get(generation.leader()));
        };
    }

    private void beginRebalance(String reason) {
        if (state != PREPARING_REBALANCE) {
            LOG.info("Group {} is rebalancing after generation {}: {}", id, generation.id(), reason);
            deadlines.beginJoining(state == EMPTY);
            state = PREPARING_REBALANCE;
            syncing.refuseAll(ErrorCode.REBALANCE_IN_PROGRESS);
        }
    }

    private void endJoining() {
        Set<String> joined = joining.memberIds();
        if (!joined.isEmpty()) {
            generation = Rebalance.next(
                    generation, roster.members(), joined, environment.clock().wallMillis());
        }
        expelAllBut(joined, member -> !member.isStatic(), "did not join again in time");
        if (roster.byId().isEmpty()) {
            adopt(generation.emptied(environment.clock().wallMillis()));
            writer.insist(generation);
        } else if (joined.isEmpty()) {
            // Only static members are left, and none is there to lead. They come back, or their sessions run out.
            deadlines.extendJoiningFrom(roster.nextDeadline());
        } else {
            state = COMPLETING_REBALANCE;
            deadlines.beginSyncing();
            assigned = false;
            joining.answerAll(memberId -> Rebalance.answer(generation, memberId));
        }
    }

    /** Writes a generation. Its outcome matters only if the group has not moved on meanwhile. */
    private void store(Generation changed, Runnable onStored, Consumer<ErrorCode> onFailed) {
        writer.write(changed, error -> {
            if (state == PREPARING_REBALANCE || generation.id() != changed.id()) {
                return;
            }
            if (error == ErrorCode.NONE) {
                onStored.run();
            } else {
                // The record may yet be committed, so this generation's number must not be used for another.
                onFailed.accept(error);
                beginRebalance("its generation could not be stored");
            }
        });
    }

    private void handOut(Generation stored) {
        adopt(stored);
        LOG.info(
                "Group {} is stable in generation {}; members: {}",
                id,
                stored.id(),
                stored.members().size());
        syncing.answerAll(memberId -> roster.get(memberId).assignment());
    }

    private void adopt(Generation stored) {
        generation = stored;
        stored.members().forEach(roster::update);
        state = stored.members().isEmpty() ? EMPTY : STABLE;
    }

    private void expelAllBut(Set<String> present, Predicate<Member> mayGo, String reason) {
        roster.members().stream()
                .filter(member -> !present.contains(member.id()) && mayGo.test(member))
                .forEach(member -> expel(member.id(), reason));
    }

    private void expel(String memberId, String reason) {
        if (roster.remove(memberId, ErrorCode.UNKNOWN_MEMBER_ID)) {
            beginRebalance(memberId + " " + reason);
        }
    }

    private long now() {
        return environment.clock().monotonicMillis();
    }
}
