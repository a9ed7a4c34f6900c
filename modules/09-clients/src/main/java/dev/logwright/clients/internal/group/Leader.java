package dev.logwright.clients.internal.group;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsLast;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.groups.assignor.ConsumerProtocol;
import dev.logwright.groups.assignor.Strategy;
import dev.logwright.groups.assignor.Subscription;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.ProtocolException;
import dev.logwright.wire.message.JoinGroup;
import dev.logwright.wire.message.SyncGroup;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;

/** What the member that leads a generation does between joining and syncing: it decides who reads what. */
final class Leader {
    /** A static member has a new member id after each restart, and should get the same partitions all the same. */
    private static final Comparator<JoinGroup.Member> ORDER = comparing(
                    JoinGroup.Member::groupInstanceId, nullsLast(naturalOrder()))
            .thenComparing(JoinGroup.Member::memberId);

    private Leader() {}

    static CompletableFuture<List<SyncGroup.Assignment>> assign(JoinGroup.Response group, Topics topics) {
        var members = new LinkedHashMap<String, Subscription>();
        Strategy strategy;
        try {
            strategy = Strategy.named(group.protocolName())
                    .orElseThrow(() -> new ProtocolException("the group chose '" + group.protocolName() + "'"));
            group.members().stream()
                    .sorted(ORDER)
                    .forEach(member ->
                            members.put(member.memberId(), ConsumerProtocol.readSubscription(member.metadata())));
        } catch (ProtocolException e) {
            return failedFuture(unreadable(e));
        }
        var wanted = new TreeSet<String>();
        members.values().forEach(subscription -> wanted.addAll(subscription.topics()));
        return topics.lead(wanted)
                .thenApply(partitionCounts -> strategy.assign(members, partitionCounts).entrySet().stream()
                        .map(share -> new SyncGroup.Assignment(
                                share.getKey(), ConsumerProtocol.writeAssignment(share.getValue())))
                        .toList());
    }

    static ClientFailure unreadable(ProtocolException e) {
        return new ClientFailure(
                ErrorCode.INCONSISTENT_GROUP_PROTOCOL,
                "another member cannot be understood (" + e.getMessage() + ")",
                e);
    }
}
