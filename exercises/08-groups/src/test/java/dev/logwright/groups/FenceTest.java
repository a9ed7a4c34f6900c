package dev.logwright.groups;

import static dev.logwright.groups.GroupState.COMPLETING_REBALANCE;
import static dev.logwright.groups.GroupState.EMPTY;
import static dev.logwright.groups.GroupState.PREPARING_REBALANCE;
import static dev.logwright.groups.GroupState.STABLE;
import static dev.logwright.wire.ErrorCode.FENCED_INSTANCE_ID;
import static dev.logwright.wire.ErrorCode.ILLEGAL_GENERATION;
import static dev.logwright.wire.ErrorCode.NONE;
import static dev.logwright.wire.ErrorCode.REBALANCE_IN_PROGRESS;
import static dev.logwright.wire.ErrorCode.UNKNOWN_MEMBER_ID;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.wire.ErrorCode;
import java.util.Collections;
import java.util.LinkedHashMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class FenceTest {
    private static final Claim ANN = new Claim(7, "ann", null);
    private static final Claim TOOL = new Claim(-1, "", null);

    @Test
    void aMemberIsKnownByItsIdInAnyGeneration() {
        assertThat(group(STABLE).ofIdentity(new Claim(3, "ann", null)))
                .as("ann is a member")
                .isEqualTo(NONE);
        assertThat(group(STABLE).ofIdentity(new Claim(7, "cy", null)))
                .as("cy is not")
                .isEqualTo(UNKNOWN_MEMBER_ID);
    }

    @Test
    void aStaticMemberIsKnownWithOrWithoutItsInstanceId() {
        assertThat(group(STABLE).ofIdentity(new Claim(7, "bob", "host-1")))
                .as("bob is host-1")
                .isEqualTo(NONE);
        assertThat(group(STABLE).ofIdentity(new Claim(7, "bob", null)))
                .as("an old version of a request has no instance id")
                .isEqualTo(NONE);
        assertThat(group(STABLE).ofIdentity(new Claim(7, "bob", "host-2")))
                .as("no member is host-2")
                .isEqualTo(UNKNOWN_MEMBER_ID);
    }

    @Test
    void aStaticMemberThatWasReplacedIsFenced() {
        assertThat(group(STABLE).ofIdentity(new Claim(7, "old-bob", "host-1")))
                .as("host-1 is now bob")
                .isEqualTo(FENCED_INSTANCE_ID);
        assertThat(group(STABLE).ofIdentity(new Claim(7, "ann", "host-1")))
                .as("host-1 is bob, not ann")
                .isEqualTo(FENCED_INSTANCE_ID);
    }

    @Test
    void aHeartbeatTellsAMemberWhenToJoinAgain() {
        assertThat(group(STABLE).ofHeartbeat(ANN)).as("in a stable group").isEqualTo(NONE);
        assertThat(group(PREPARING_REBALANCE).ofHeartbeat(ANN))
                .as("while the group waits for her to join")
                .isEqualTo(REBALANCE_IN_PROGRESS);
        assertThat(group(COMPLETING_REBALANCE).ofHeartbeat(ANN))
                .as("she has joined, and must not do so again")
                .isEqualTo(NONE);
    }

    @Test
    void aMemberMayCommitUntilTheNextGenerationIsFormed() {
        assertThat(group(STABLE).ofCommit(ANN)).as("in a stable group").isEqualTo(NONE);
        assertThat(group(PREPARING_REBALANCE).ofCommit(ANN))
                .as("her last commit before she gives up her partitions")
                .isEqualTo(NONE);
        assertThat(group(COMPLETING_REBALANCE).ofCommit(ANN))
                .as("nobody knows yet who owns what")
                .isEqualTo(REBALANCE_IN_PROGRESS);
    }

    @Test
    void aClaimToAnyOtherGenerationIsRefused() {
        assertThat(group(STABLE).ofCommit(new Claim(6, "ann", null)))
                .as("a commit from generation 6 of 7")
                .isEqualTo(ILLEGAL_GENERATION);
        assertThat(group(STABLE).ofCommit(new Claim(8, "ann", null)))
                .as("a commit from generation 8 of 7")
                .isEqualTo(ILLEGAL_GENERATION);
        assertThat(group(PREPARING_REBALANCE).ofHeartbeat(new Claim(6, "ann", null)))
                .as("the generation is judged before the state")
                .isEqualTo(ILLEGAL_GENERATION);
    }

    @Test
    void theIdentityIsJudgedFirst() {
        assertThat(group(STABLE).ofCommit(new Claim(7, "cy", null)))
                .as("the right generation is not enough")
                .isEqualTo(UNKNOWN_MEMBER_ID);
        assertThat(group(STABLE).ofHeartbeat(new Claim(6, "old-bob", "host-1")))
                .as("it must stop, not join again")
                .isEqualTo(FENCED_INSTANCE_ID);
    }

    @Test
    void aToolMayCommitOnlyToAnEmptyGroup() {
        assertThat(group(EMPTY).ofCommit(TOOL)).as("nobody is reading").isEqualTo(NONE);
        assertThat(group(STABLE).ofCommit(TOOL))
                .as("the members own the partitions")
                .isEqualTo(UNKNOWN_MEMBER_ID);
        assertThat(group(EMPTY).ofHeartbeat(TOOL))
                .as("the exception is for commits only")
                .isEqualTo(UNKNOWN_MEMBER_ID);
    }

    @Test
    void aFormerMemberMayNotCommitEvenToAnEmptyGroup() {
        assertThat(group(EMPTY).ofCommit(new Claim(3, "ann", null)))
                .as("others may have read on since generation 3")
                .isEqualTo(UNKNOWN_MEMBER_ID);
    }

    @Property
    void everyClaimGetsTheFirstErrorThatAppliesToIt(@ForAll GroupState state, @ForAll("claims") Claim claim) {
        boolean hasMembers = state != EMPTY;
        boolean isBob = claim.memberId().equals("bob");
        ErrorCode error = NONE;
        if (hasMembers && "host-1".equals(claim.instanceId()) && !isBob) {
            error = FENCED_INSTANCE_ID;
        } else if (!hasMembers
                || "host-2".equals(claim.instanceId())
                || !(isBob || claim.memberId().equals("ann"))) {
            error = UNKNOWN_MEMBER_ID;
        }
        String group = hasMembers ? "generation 7 has ann, and bob as host-1" : "generation 7 has no members";
        assertThat(group(state).ofIdentity(claim)).as("the identity; %s", group).isEqualTo(error);

        if (error == NONE && claim.generationId() != 7) {
            error = ILLEGAL_GENERATION;
        }
        assertThat(group(state).ofHeartbeat(claim))
                .as("a heartbeat; %s", group)
                .isEqualTo(error == NONE && state == PREPARING_REBALANCE ? REBALANCE_IN_PROGRESS : error);
        ErrorCode ofMember = error == NONE && state == COMPLETING_REBALANCE ? REBALANCE_IN_PROGRESS : error;
        assertThat(group(state).ofCommit(claim))
                .as("a commit; %s", group)
                .isEqualTo(!hasMembers && claim.generationId() < 0 ? NONE : ofMember);
    }

    @Provide
    Arbitrary<Claim> claims() {
        return Combinators.combine(
                        Arbitraries.of(7, 6, 8, 0, -1, -2),
                        Arbitraries.of("ann", "bob", "cy", ""),
                        Arbitraries.of("", "host-1", "host-2"))
                .as((generation, member, instance) ->
                        new Claim(generation, member, instance.isEmpty() ? null : instance));
    }

    private static Fence group(GroupState state) {
        var members = new LinkedHashMap<String, Member>();
        if (state != EMPTY) {
            members.put("ann", Members.dynamic("ann"));
            members.put("bob", Members.named("bob", "host-1"));
        }
        return new Fence(state, 7, Collections.unmodifiableMap(members));
    }
}
