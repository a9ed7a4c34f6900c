package dev.logwright.groups;

import java.util.List;

/**
 * What one rebalance agreed on. It holds until the next.
 *
 * @param id counts the group's rebalances
 * @param protocolName for consumers, the assignor. Empty if there are no members
 * @param leader the id of the member that works out everyone's assignment. Empty if there are no members
 * @param formedAt by the wall clock
 */
record Generation(
        int id, String protocolType, String protocolName, String leader, long formedAt, List<Member> members) {
    /** What a group has before its first rebalance. */
    static final Generation NONE = new Generation(0, "", "", "", 0, List.of());

    Generation {
        members = List.copyOf(members);
    }

    Generation withMembers(List<Member> changed) {
        return new Generation(id, protocolType, protocolName, leader, formedAt, changed);
    }

    /** Returns the same generation with a new member in an old one's place, as its leader too if the old one was. */
    Generation replacing(String oldId, Member heir) {
        List<Member> changed = members.stream()
                .map(member -> member.id().equals(oldId) ? heir : member)
                .toList();
        return new Generation(
                id, protocolType, protocolName, leader.equals(oldId) ? heir.id() : leader, formedAt, changed);
    }

    /** Returns the generation that follows when the last member has gone. */
    Generation emptied(long now) {
        return new Generation(id + 1, protocolType, "", "", now, List.of());
    }
}
