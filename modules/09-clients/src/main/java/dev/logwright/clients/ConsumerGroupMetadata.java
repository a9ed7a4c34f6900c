package dev.logwright.clients;

import dev.logwright.clients.internal.group.Member;

/** Who a consumer was in its group at one moment. A transaction shows it to the group, which refuses a former member. */
public final class ConsumerGroupMetadata {
    private final Member member;

    ConsumerGroupMetadata(Member member) {
        this.member = member;
    }

    public String groupId() {
        return member.groupId();
    }

    /** Returns -1 if the consumer was not a member. */
    public int generationId() {
        return member.generation();
    }

    /** Returns the empty string if the consumer was not a member. */
    public String memberId() {
        return member.id();
    }

    Member member() {
        return member;
    }
}
