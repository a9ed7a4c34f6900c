package dev.logwright.cli.tools.mirror;

import dev.logwright.cli.CommandFailure;
import dev.logwright.cli.tools.Clients;
import dev.logwright.cli.tools.Lacks;
import dev.logwright.cli.tools.Tool;
import dev.logwright.cli.tools.TopicFilter;
import dev.logwright.clients.internal.table.UnusableTopicException;
import dev.logwright.clients.mirror.Mirror;
import dev.logwright.clients.mirror.MirrorException;
import dev.logwright.clients.mirror.MirrorSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Turns flags and files into a mirror's settings, and runs it. */
@Command(
        name = "mirror",
        description = "Copy topics to another cluster, until Ctrl-C. A crash may repeat records, and loses none.")
@Lacks(flags = "--bootstrap-server", because = "there are two clusters, so give --source and --target")
@Lacks(flags = "--blacklist", because = "--include can leave topics out, as in '(?!test).*'")
@Lacks(
        flags = {"--message.handler", "--message.handler.args"},
        because = "records are copied as they are")
@Lacks(
        flags = {"--consumer.rebalance.listener", "--rebalance.listener.args", "--new.consumer"},
        because = "the mirror joins no group")
public final class MirrorCommand extends Tool {
    @Option(names = "--source", paramLabel = "HOST:PORT", description = "Brokers of the cluster to read.")
    private @Nullable String sourceServers;

    @Option(names = "--target", paramLabel = "HOST:PORT", description = "Brokers of the cluster to write.")
    private @Nullable String targetServers;

    @Option(names = "--consumer.config", paramLabel = "FILE", description = "Settings for reading the source.")
    private @Nullable Path consumerFile;

    @Option(names = "--producer.config", paramLabel = "FILE", description = "Settings for writing the target.")
    private @Nullable Path producerFile;

    @Option(names = "--topic", split = ",", paramLabel = "TOPIC", description = "A topic to copy. May be repeated.")
    private List<String> topics = new ArrayList<>();

    @Option(
            names = {"--include", "--whitelist"},
            paramLabel = "REGEX",
            description = "Copy the topics that match, now or later.")
    private @Nullable String include;

    @Option(names = "--once", description = "Exit when all that the source had at the start has been copied.")
    private boolean once;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "Whose checkpoints to use. Default: group.id, or mirror.")
    private @Nullable String name;

    @Option(
            names = "--offset.commit.interval.ms",
            paramLabel = "MS",
            description = "How often to save checkpoints. Default: 1000.")
    private long checkpointMillis = 1_000;

    @Option(
            names = "--refresh.topics.interval.ms",
            paramLabel = "MS",
            description = "How often to look for new topics and partitions. Default: 5000.")
    private long refreshMillis = 5_000;

    @Option(
            names = "--replication-factor",
            paramLabel = "N",
            description = "Replicas of the topics that it makes. Default: the source's.")
    private @Nullable Short replicationFactor;

    @Option(
            names = "--skip-deleted",
            description = "Report records that the source deleted before they were copied, and go on.")
    private boolean skipDeleted;

    @Option(names = "--num.streams", hidden = true)
    private int streams = 1;

    @Option(names = "--abort.on.send.failure", arity = "1", hidden = true)
    private boolean abortOnFailure = true;

    @Override
    protected void run() throws IOException {
        checkFlags();
        MirrorSettings settings = settings();
        var stopped = new AtomicBoolean();
        onCtrlC(() -> stopped.set(true));
        try {
            long copied = Mirror.run(settings, once, stopped::get, err()::println);
            out().println("Copied " + copied + (copied == 1 ? " record." : " records."));
        } catch (MirrorException | UnusableTopicException e) {
            throw new CommandFailure(String.valueOf(e.getMessage()), e);
        }
    }

    private void checkFlags() {
        atLeast(1, checkpointMillis, "--offset.commit.interval.ms");
        atLeast(1, refreshMillis, "--refresh.topics.interval.ms");
        atLeast(1, replicationFactor, "--replication-factor");
        if (topics.isEmpty() && include == null) {
            throw usage("Say what to copy, with --topic or --include.");
        }
        if (!abortOnFailure) {
            throw usage(
                    "--abort.on.send.failure cannot be false: this mirror never skips a record that it could read.");
        }
        if (streams != 1) {
            warn("--num.streams changes nothing: all partitions are copied side by side.");
        }
    }

    private MirrorSettings settings() throws IOException {
        Map<String, String> consumer = properties(consumerFile, Map.of());
        Map<String, String> producer = properties(producerFile, Map.of());
        String group = Objects.requireNonNullElse(consumer.remove("group.id"), "mirror");
        consumer.remove("enable.auto.commit");
        if ("latest".equals(consumer.get("auto.offset.reset"))) {
            warn("auto.offset.reset changes nothing: a mirror's first run starts at the beginning.");
        }
        Pattern pattern = include == null ? null : new TopicFilter(this, include).pattern();
        Clients source = cluster(sourceServers, consumer, "--source, or bootstrap.servers in --consumer.config");
        Clients target = cluster(targetServers, producer, "--target, or bootstrap.servers in --producer.config");
        return source.open(reading -> target.open(writing -> new MirrorSettings(
                Objects.requireNonNullElse(name, group),
                reading,
                writing,
                topics,
                pattern,
                replicationFactor == null ? -1 : replicationFactor,
                checkpointMillis,
                refreshMillis,
                skipDeleted)));
    }

    private Clients cluster(@Nullable String servers, Map<String, String> settings, String where) {
        return new Clients(
                this,
                needed(servers == null ? settings.get("bootstrap.servers") : servers, where, "A mirror"),
                settings);
    }
}
