package dev.logwright.clients;

import dev.logwright.clients.internal.admin.GroupAdmin;
import dev.logwright.wire.message.DescribeGroups;
import java.util.Comparator;
import java.util.List;

/** A group, as its coordinator saw it at one moment. */
public final class GroupDescription {
    private final DescribeGroups.Group group;
    private final Node coordinator;
    private final List<MemberDescription> members;

    GroupDescription(GroupAdmin.Described described) {
        group = described.group();
        coordinator = new Node(described.coordinator());
        members = group.members().stream()
                .map(member -> new MemberDescription(member, group.protocolType()))
                .sorted(Comparator.comparing(MemberDescription::memberId))
                .toList();
    }

    public String groupId() {
        return group.groupId();
    }

    /** Returns {@code Empty}, {@code PreparingRebalance}, {@code CompletingRebalance} or {@code Stable}. */
    public String state() {
        return group.state();
    }

    /** Returns the name of the assignor that the members agreed on, which is empty unless the group is stable. */
    public String assignor() {
        return group.protocolName();
    }

    public Node coordinator() {
        return coordinator;
    }

    /** Returns the members in the order of their ids. */
    public List<MemberDescription> members() {
        return members;
    }

    @Override
    public String toString() {
        return groupId() + " (" + state() + ") " + members;
    }
}
