package dev.logwright.clients.internal.consumer;

import dev.logwright.clients.internal.Alarm;
import dev.logwright.clients.internal.ByTopic;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.Cluster;
import dev.logwright.clients.internal.Connections;
import dev.logwright.runtime.Address;
import dev.logwright.runtime.Environment;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Fetch;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the request that each cursor needs next: for its leader, then for its position, then for records. */
final class Fetcher {
    private final Environment environment;
    private final ConsumerSettings settings;
    private final Assignment assignment;
    private final Cluster cluster;
    private final Locator locator;
    private final Errands errands;

    /** A broker answers in order, so on a shared connection every other request would wait behind a long poll. */
    private final Connections fetchConnections;

    private final Set<Address> fetchingFrom = new LinkedHashSet<>();

    Fetcher(
            Environment environment,
            ConsumerSettings settings,
            Assignment assignment,
            Cluster cluster,
            Locator locator,
            Errands errands) {
        this.environment = environment;
        this.settings = settings;
        this.assignment = assignment;
        this.cluster = cluster;
        this.locator = locator;
        this.errands = errands;
        this.fetchConnections = new Connections(environment, settings.client());
    }

    /** Makes the requests that are due, and returns when the next one will be. */
    long request() {
        long now = environment.clock().monotonicMillis();
        long next = Alarm.NEVER;
        var unplaced = new ArrayList<Cursor>();
        var byLeader = new LinkedHashMap<Address, List<Cursor>>();
        // A fetch for a broker's idle partitions alone would wait there, and hold up the next one for its busy ones.
        var occupied = new LinkedHashSet<>(fetchingFrom);
        for (Cursor cursor : assignment.cursors()) {
            Optional<Address> leader = cluster.leader(cursor.partition());
            boolean placed = cursor.position().isPresent() || cursor.search().isPresent();
            if (assignment.isPaused(cursor.partition()) && cursor.position().isPresent()) {
                continue;
            }
            if (cursor.readyAt() > now) {
                next = Math.min(next, cursor.readyAt());
            } else if (!placed) {
                unplaced.add(cursor);
            } else if (leader.isEmpty()) {
                errands.await(List.of(cursor), cluster.findLeader(cursor.partition()), found -> {});
            } else if (cursor.position().isEmpty()) {
                locator.search(cursor);
            } else if (locator.confirm(cursor, cluster.leaderEpoch(cursor.partition()))) {
                byLeader.computeIfAbsent(leader.get(), key -> new ArrayList<>()).add(cursor);
            }
            if (placed && cursor.isOccupied()) {
                leader.ifPresent(occupied::add);
            }
        }
        if (!unplaced.isEmpty()) {
            locator.start(unplaced);
        }
        byLeader.keySet().removeAll(occupied);
        byLeader.forEach(this::fetch);
        return next;
    }

    private void fetch(Address leader, List<Cursor> cursors) {
        fetchingFrom.add(leader);
        errands.await(
                cursors,
                FetchCall.send(fetchConnections, leader, settings, cursors)
                        .whenComplete((answers, failure) -> fetchingFrom.remove(leader)),
                answers -> cursors.forEach(cursor -> answered(cursor, answers.get(cursor.partition()))));
    }

    private void answered(Cursor cursor, Fetch.@Nullable PartitionResponse answer) {
        if (answer == null) {
            errands.failed(cursor, ByTopic.leftOut());
        } else if (answer.error() == ErrorCode.OFFSET_OUT_OF_RANGE) {
            locator.outOfRange(cursor);
        } else if (answer.error() != ErrorCode.NONE) {
            errands.failed(cursor, ClientFailure.of(answer.error()));
        } else {
            cursor.received(answer);
            if (cursor.isOccupied()) {
                assignment.served(cursor);
            }
        }
    }
}
