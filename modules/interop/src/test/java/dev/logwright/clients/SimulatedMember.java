package dev.logwright.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.consumer.ConsumerCore;
import dev.logwright.clients.internal.consumer.ConsumerSettings;
import dev.logwright.clients.internal.group.Handover;
import dev.logwright.runtime.simulated.SimulatedProcess;
import dev.logwright.simulator.SimulatedCluster;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A member of the group "shipping" in a simulated cluster, which polls the topic "orders" until it is stopped. */
final class SimulatedMember {
    private static final String USUAL_SETTINGS = """
            group.id=shipping auto.offset.reset=earliest session.timeout.ms=6000 heartbeat.interval.ms=500
            auto.commit.interval.ms=1000 max.poll.records=3
            """;

    final SimulatedProcess process;
    final ConsumerCore core;
    final List<String> read = new ArrayList<>();
    final List<Handover> handovers = new ArrayList<>();
    final List<String> failures = new ArrayList<>();

    /** How long it takes over the records of one poll. */
    long workMillis = 10;

    private boolean stopped;

    SimulatedMember(SimulatedCluster cluster, String host, String settings) {
        process = cluster.world().newProcess(host);
        String all = USUAL_SETTINGS + "bootstrap.servers=" + cluster.bootstrapServers() + " " + settings;
        core = new ConsumerCore(
                cluster.world().environmentOf(process), ConsumerSettings.of(SimulatedCluster.settings(all)));
        core.group().subscribe(List.of("orders"), handover -> {
            handovers.add(handover);
            return completedFuture(null);
        });
        poll();
    }

    /** How many partitions it reads. */
    int share() {
        return core.group().mayRead() ? core.assignment().size() : 0;
    }

    /** Returns its handovers as in {@code "ASSIGNED 4"}. */
    List<String> story() {
        return handovers.stream()
                .map(each -> each.kind() + " " + each.partitions().size())
                .toList();
    }

    CompletableFuture<Void> close() {
        stopped = true;
        core.abandonPolls();
        return core.close(30_000);
    }

    private void poll() {
        if (stopped) {
            return;
        }
        process.when(core.awaitRecords(1000), ready -> {
            try {
                if (!stopped) {
                    read.addAll(core.take((partition, record) -> new String(record.valueBytes(), UTF_8)));
                }
            } catch (ClientFailure failure) {
                failures.add(failure.getMessage());
            }
            process.schedule(workMillis, this::poll);
        });
    }
}
