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
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes the request that each cursor needs next: for its leader, then for its position, then for records. */
final class Fetcher {
    private final Environment environment;
    private final ConsumerSettings settings;
    private final Assignment assignment;
    private final Cluster cluster;
    private final OffsetFinder offsets;
    private final Runnable onChange;

    /** A broker answers in order, so on a shared connection every other request would wait behind a long poll. */
    private final Connections fetchConnections;

    private final Set<Address> fetchingFrom = new LinkedHashSet<>();

    Fetcher(
            Environment environment,
            ConsumerSettings settings,
            Assignment assignment,
            Cluster cluster,
            OffsetFinder offsets,
            Runnable onChange) {
        this.environment = environment;
        this.settings = settings;
        this.assignment = assignment;
        this.cluster = cluster;
        this.offsets = offsets;
        this.onChange = onChange;
        this.fetchConnections = new Connections(environment, settings.client());
    }

    /** Makes the requests that are due, and returns when the next one will be. */
    long request() {
        long now = environment.clock().monotonicMillis();
        long next = Alarm.NEVER;
        var byLeader = new LinkedHashMap<Address, List<Cursor>>();
        // A fetch for a broker's idle partitions alone would wait there, and hold up the next one for its busy ones.
        var occupied = new LinkedHashSet<>(fetchingFrom);
        for (Cursor cursor : assignment.cursors()) {
            Optional<Address> leader = cluster.leader(cursor.partition());
            if (cursor.readyAt() > now) {
                next = Math.min(next, cursor.readyAt());
            } else if (leader.isEmpty()) {
                findLeader(cursor);
            } else if (cursor.position().isEmpty()) {
                findPosition(cursor);
            } else {
                byLeader.computeIfAbsent(leader.get(), key -> new ArrayList<>()).add(cursor);
            }
            if (cursor.isOccupied()) {
                leader.ifPresent(occupied::add);
            }
        }
        byLeader.keySet().removeAll(occupied);
        byLeader.forEach(this::fetch);
        return next;
    }

    private void findLeader(Cursor cursor) {
        await(List.of(cursor), cluster.findLeader(cursor.partition()), leader -> cursor.postponed());
    }

    private void findPosition(Cursor cursor) {
        if (cursor.resetTo().isEmpty()) {
            var failure = new ClientFailure(
                    ErrorCode.OFFSET_OUT_OF_RANGE, "it has no position yet, and auto.offset.reset is none");
            failed(cursor, failure);
            onChange.run();
            return;
        }
        await(List.of(cursor), offsets.find(cursor.partition(), cursor.resetTo().getAsLong()), offset -> {
            cursor.succeeded();
            cursor.moveTo(offset);
        });
    }

    private void fetch(Address leader, List<Cursor> cursors) {
        fetchingFrom.add(leader);
        await(
                cursors,
                FetchCall.send(fetchConnections, leader, settings, cursors)
                        .whenComplete((answers, failure) -> fetchingFrom.remove(leader)),
                answers -> cursors.forEach(cursor -> answered(cursor, answers.get(cursor.partition()))));
    }

    private void answered(Cursor cursor, Fetch.@Nullable PartitionResponse answer) {
        if (answer == null) {
            failed(cursor, ByTopic.leftOut());
        } else if (answer.error() != ErrorCode.NONE) {
            failed(cursor, ClientFailure.of(answer.error()));
        } else {
            cursor.received(FetchCall.batchesIn(answer));
            if (cursor.isOccupied()) {
                assignment.served(cursor);
            }
        }
    }

    private <T> void await(List<Cursor> cursors, CompletableFuture<T> request, Consumer<T> onAnswer) {
        cursors.forEach(Cursor::begin);
        environment
                .loop()
                .when(
                        request,
                        answer -> {
                            onAnswer.accept(answer);
                            onChange.run();
                        },
                        failure -> {
                            cursors.forEach(cursor -> failed(cursor, ClientFailure.from(failure)));
                            onChange.run();
                        });
    }

    private void failed(Cursor cursor, ClientFailure failure) {
        cluster.reconsider(cursor.partition(), failure);
        cursor.failed(failure, environment.clock().monotonicMillis());
    }
}
