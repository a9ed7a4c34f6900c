package dev.logwright.simulator;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.consumer.ConsumerCore;
import dev.logwright.clients.internal.consumer.ConsumerSettings;
import dev.logwright.clients.internal.group.Handover;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.simulated.SimulatedProcess;
import dev.logwright.simulator.check.Polls;
import dev.logwright.simulator.trace.Event.Kind;
import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.world.Content;
import dev.logwright.storage.record.LogRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Logwright's consumer as a member of a group, in a process of its own. It polls for as long as it lives, and commits
 * after each poll unless {@code enable.auto.commit} is set. What it reads is checked (H2, H5, H7).
 */
public final class SimulatedMember {
    private static final String USUAL_SETTINGS = """
            auto.offset.reset=earliest enable.auto.commit=false session.timeout.ms=3000 heartbeat.interval.ms=300
            max.poll.interval.ms=5000 request.timeout.ms=1500 metadata.max.age.ms=2000""";
    private static final int POLL_MILLIS = 1_000;
    private static final int WORK_MILLIS = 100;

    /** A record that the member was given. */
    public record Read(TopicPartition partition, long offset) {}

    private final SimulatedCluster cluster;
    private final SimulatedProcess process;
    private final ConsumerCore consumer;
    private final Polls polls;
    private final boolean commitsByHand;
    private final List<Handover> handovers = new ArrayList<>();
    private final Set<TopicPartition> owned = new TreeSet<>();
    private final List<Read> reads = new ArrayList<>();
    private Consumer<Read> onRead = read -> {};
    private boolean leaving;

    /** @param settings {@code name=value} with spaces between, and {@code group.id} among them */
    public SimulatedMember(SimulatedCluster cluster, String host, List<String> topics, String settings) {
        this.cluster = cluster;
        Map<String, String> all = SimulatedCluster.settings(
                USUAL_SETTINGS + " bootstrap.servers=" + cluster.bootstrapServers() + " " + settings);
        commitsByHand = "false".equals(all.get("enable.auto.commit"));
        process = cluster.world().newProcess(host);
        polls = cluster.checks().pollsOf(host);
        consumer = new ConsumerCore(cluster.world().environmentOf(process), ConsumerSettings.of(all));
        consumer.group().subscribe(topics, this::handOver);
        process.execute(this::poll);
    }

    /** Whether these members are all in one generation, and between them own each of the partitions once. */
    public static boolean share(List<SimulatedMember> members, List<TopicPartition> partitions) {
        List<TopicPartition> owned = members.stream()
                .flatMap(member -> member.owned().stream())
                .sorted()
                .toList();
        return members.stream()
                        .allMatch(member -> member.generation() > 0
                                && member.generation() == members.get(0).generation())
                && owned.equals(partitions.stream().sorted().toList());
    }

    public String host() {
        return process.host();
    }

    /** Returns the partitions that it has been told are its own. */
    public SortedSet<TopicPartition> owned() {
        return new TreeSet<>(owned);
    }

    /** Returns the generation of its last handover, or -1. */
    public int generation() {
        return handovers.isEmpty() ? -1 : handovers.get(handovers.size() - 1).generation();
    }

    public List<Handover> handovers() {
        return List.copyOf(handovers);
    }

    public List<Read> reads() {
        return List.copyOf(reads);
    }

    public void onRead(Consumer<Read> observer) {
        onRead = observer;
    }

    public void kill() {
        cluster.trace().add(Kind.FAULT, host(), "is killed");
        process.kill();
    }

    public void pause() {
        cluster.trace().add(Kind.FAULT, host(), "is paused");
        process.pause();
    }

    public void resume() {
        cluster.trace().add(Kind.REPAIR, host(), "resumes");
        process.resume();
    }

    /** Closes the consumer, which tells the group, and then ends the process. */
    public void leave() {
        process.execute(() -> {
            leaving = true;
            note("leaves its group");
            process.when(consumer.close(POLL_MILLIS), closed -> cluster.world().after(0, process::kill));
        });
    }

    private void poll() {
        if (!leaving) {
            process.when(consumer.awaitRecords(POLL_MILLIS), ready -> {
                if (!leaving) {
                    process.when(work(), done -> process.schedule(WORK_MILLIS, this::poll));
                }
            });
        }
    }

    private CompletableFuture<Void> work() {
        try {
            boolean mustCommit = !consumer.take(this::check).isEmpty() && commitsByHand;
            return mustCommit
                    ? consumer.commit().exceptionally(failure -> failed(ClientFailure.from(failure)))
                    : completedFuture(null);
        } catch (ClientFailure failure) {
            return completedFuture(failed(failure));
        }
    }

    /** An application logs these, and polls again. */
    private @Nullable Void failed(ClientFailure failure) {
        note("gets " + failure.error());
        return null;
    }

    private LogRecord check(TopicPartition partition, LogRecord record) {
        if (!owned.contains(partition)) {
            cluster.trace()
                    .report(
                            Invariant.GROUPS_KEEP_THEIR_PLACE,
                            partition,
                            host() + " is given a record of " + partition + ", which it does not own");
        }
        polls.got(partition, record.offset());
        cluster.checks().promised(host(), partition, record.offset(), Content.of(record));
        var read = new Read(partition, record.offset());
        reads.add(read);
        onRead.accept(read);
        return record;
    }

    private CompletableFuture<Void> handOver(Handover handover) {
        handovers.add(handover);
        if (handover.kind() == Handover.Kind.ASSIGNED) {
            owned.addAll(handover.partitions());
        } else {
            handover.partitions().forEach(owned::remove);
        }
        handover.partitions().forEach(polls::forget);
        note(
                switch (handover.kind()) {
                    case ASSIGNED -> "gains " + handover.partitions() + " in generation " + handover.generation();
                    case REVOKED -> "gives up " + handover.partitions();
                    case LOST -> "finds that it has lost " + handover.partitions();
                });
        return completedFuture(null);
    }

    private void note(String text) {
        cluster.trace().add(Kind.CLIENT, host(), text);
    }
}
