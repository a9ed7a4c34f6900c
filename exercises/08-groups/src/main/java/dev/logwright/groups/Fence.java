package dev.logwright.groups;

import dev.logwright.wire.ErrorCode;
import java.util.Map;

/**
 * Keeps out members that the group has moved on without. Such a member may have been paused for a minute and know
 * nothing of it, so it cannot be asked to stop: its requests have to fail.
 *
 * @param members by id
 */
record Fence(GroupState state, int generationId, Map<String, Member> members) {
    /**
     * Judges a claim to be a member, whatever its generation.
     *
     * @return {@code FENCED_INSTANCE_ID} if its instance id belongs to a member with another id; {@code
     *     UNKNOWN_MEMBER_ID} if no member has its member id, or it has an instance id that no member has; or else {@code
     *     NONE}
     */
    ErrorCode ofIdentity(Claim claim) {
        throw new UnsupportedOperationException("not written yet: Fence.ofIdentity");
    }

    /**
     * Judges a heartbeat or a SyncGroup: first the identity, then the generation, which must be the group's own ({@code
     * ILLEGAL_GENERATION}). A claim that passes gets {@code REBALANCE_IN_PROGRESS} while the group waits for its members
     * to join, and {@code NONE} at other times.
     */
    ErrorCode ofHeartbeat(Claim claim) {
        throw new UnsupportedOperationException("not written yet: Fence.ofHeartbeat");
    }

    /**
     * Judges a commit. An empty group takes one from anybody who claims no generation. Otherwise the identity and the
     * generation are judged as a heartbeat's are. A claim that passes gets {@code REBALANCE_IN_PROGRESS} while the
     * group waits for its leader's assignment, and {@code NONE} at other times.
     */
    ErrorCode ofCommit(Claim claim) {
        throw new UnsupportedOperationException("not written yet: Fence.ofCommit");
    }

    // Add your own private fields and helper methods here.
}
