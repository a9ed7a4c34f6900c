package dev.logwright.clients.internal.group;

import dev.logwright.clients.internal.Alarm;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Metadata;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The topics to which a member subscribes. The coordinator does not watch topics, so members must: each for new ones
 * that match its pattern, and the leader for any change in those that it has shared out.
 */
final class Topics {
    private static final Logger LOG = LoggerFactory.getLogger(Topics.class);

    /** How often to look while a topic is missing, since it is probably about to be made. */
    private static final long IMPATIENT_MILLIS = 1000;

    /** The whole group's topics, as this member saw them when it last led a rebalance. A missing one has no count. */
    private record SharedOut(SortedSet<String> wanted, SortedMap<String, Integer> partitionCounts) {}

    private final Context context;
    private final Standing standing;
    private SortedSet<String> names = new TreeSet<>();
    private @Nullable Pattern pattern;
    private @Nullable SharedOut sharedOut;
    private long lookAt = Alarm.NEVER;

    Topics(Context context, Standing standing) {
        this.context = context;
        this.standing = standing;
    }

    SortedSet<String> names() {
        return new TreeSet<>(names);
    }

    boolean isSubscribed() {
        return pattern != null || !names.isEmpty();
    }

    void subscribe(Collection<String> topics) {
        pattern = null;
        changeTo(new TreeSet<>(topics));
    }

    /** What was subscribed to before stays so until the first look. */
    void subscribe(Pattern topics) {
        pattern = topics;
        lookAt = context.now();
    }

    /** Returns the partition counts of the whole group's topics, and watches them from now on. */
    CompletableFuture<SortedMap<String, Integer>> lead(SortedSet<String> wanted) {
        return describe(List.copyOf(wanted)).thenApply(topics -> {
            sharedOut = new SharedOut(wanted, partitionCounts(topics, wanted));
            for (String name : wanted) {
                if (!sharedOut.partitionCounts().containsKey(name)) {
                    LOG.warn("There is no topic '{}' yet for {} to read", name, context.groupName());
                }
            }
            lookAt = Math.min(lookAt, context.now() + interval());
            return sharedOut.partitionCounts();
        });
    }

    void stopLeading() {
        sharedOut = null;
    }

    /** Looks for changes if that is due, and returns when it next will be. */
    long watch(Runnable onLooked) {
        if (lookAt <= context.now()) {
            lookAt = Alarm.NEVER;
            if (pattern != null) {
                look(null, onLooked);
            } else if (sharedOut != null) {
                look(List.copyOf(sharedOut.wanted()), onLooked);
            }
        }
        return lookAt;
    }

    /** Asks about some topics, or about all of them if {@code asked} is null. */
    private void look(@Nullable List<String> asked, Runnable onLooked) {
        int era = standing.era();
        context.environment()
                .loop()
                .when(
                        describe(asked),
                        topics -> {
                            // An answer from before a rebalance must not be compared with what was learnt in it.
                            // Nor can one about a few topics serve a pattern that has been set meanwhile.
                            if (standing.era() == era && (asked == null || pattern == null)) {
                                compare(topics);
                                lookAgain(interval(), onLooked);
                            } else {
                                lookAgain(0, onLooked);
                            }
                        },
                        failure -> {
                            if (names.isEmpty()) {
                                standing.stalled(ClientFailure.from(failure));
                            }
                            lookAgain(context.client().retryBackoffMillis(), onLooked);
                        });
    }

    private void lookAgain(long pauseMillis, Runnable onLooked) {
        lookAt = Math.min(lookAt, context.now() + pauseMillis);
        onLooked.run();
    }

    private void compare(List<Metadata.TopicResponse> topics) {
        if (pattern != null) {
            var matching = new TreeSet<String>();
            topics.stream()
                    .filter(topic -> !topic.isInternal())
                    .map(Metadata.TopicResponse::name)
                    .filter(pattern.asMatchPredicate())
                    .forEach(matching::add);
            changeTo(matching);
        }
        if (sharedOut != null
                && !standing.isJoining()
                && !partitionCounts(topics, sharedOut.wanted()).equals(sharedOut.partitionCounts())) {
            standing.joinAgain();
        }
    }

    private void changeTo(SortedSet<String> wanted) {
        if (!wanted.equals(names)) {
            names = wanted;
            standing.joinAgain();
        }
    }

    private long interval() {
        boolean missing = names.isEmpty()
                || (sharedOut != null
                        && sharedOut.partitionCounts().size()
                                < sharedOut.wanted().size());
        return Math.min(context.metadataMaxAgeMillis(), missing ? IMPATIENT_MILLIS : Long.MAX_VALUE);
    }

    private CompletableFuture<List<Metadata.TopicResponse>> describe(@Nullable List<String> topics) {
        return context.bootstrap().ask(topics, /* createMissing= */ false).thenApply(response -> {
            context.bootstrap().rotate();
            return response.topics();
        });
    }

    private static SortedMap<String, Integer> partitionCounts(
            List<Metadata.TopicResponse> topics, SortedSet<String> wanted) {
        var counts = new TreeMap<String, Integer>();
        topics.stream()
                .filter(topic -> topic.error() == ErrorCode.NONE && wanted.contains(topic.name()))
                .forEach(topic -> counts.put(topic.name(), topic.partitions().size()));
        return counts;
    }
}
