package dev.logwright.clients;

import dev.logwright.wire.message.ListGroups;

/** What a list of groups says of one. */
public final class GroupListing {
    private final ListGroups.Group group;

    GroupListing(ListGroups.Group group) {
        this.group = group;
    }

    public String groupId() {
        return group.groupId();
    }

    /** As {@link GroupDescription#state}. It is empty from a broker older than Kafka 2.6. */
    public String state() {
        return group.state();
    }

    @Override
    public String toString() {
        return groupId() + " (" + state() + ")";
    }
}
