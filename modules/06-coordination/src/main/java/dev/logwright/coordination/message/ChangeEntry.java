package dev.logwright.coordination.message;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Change;
import dev.logwright.wire.ErrorCode;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Any {@link Change}, in a form that the wire can carry. Each kind uses the fields that it needs.
 *
 * @param number how many partitions, or which one
 * @param flag {@code fromScratch} or {@code unclean}
 */
public record ChangeEntry(
        String kind,
        String topic,
        int number,
        int replicationFactor,
        boolean flag,
        List<List<Integer>> assignments,
        List<EditEntry> edits) {
    /** Text weighs something too, so that a request of few elements cannot be huge in bytes. */
    private static final int CHARACTERS_PER_ELEMENT = 40;

    public record EditEntry(
            String name, String operation, @Nullable String value) {}

    public static ChangeEntry of(Change change) {
        String topic = change.topic();
        if (change instanceof Change.Create it) {
            return new ChangeEntry(
                    "create",
                    topic,
                    it.partitions(),
                    it.replicationFactor(),
                    false,
                    it.assignments(),
                    entries(it.settings()));
        } else if (change instanceof Change.CreateInternal it) {
            return new ChangeEntry(
                    "internal",
                    topic,
                    it.partitions(),
                    it.replicationFactor(),
                    false,
                    List.of(),
                    entries(it.settings()));
        } else if (change instanceof Change.Grow it) {
            return new ChangeEntry("grow", topic, it.partitions(), 0, false, it.assignments(), List.of());
        } else if (change instanceof Change.Configure it) {
            return new ChangeEntry("configure", topic, 0, 0, it.fromScratch(), List.of(), entries(it.edits()));
        } else if (change instanceof Change.Reassign it) {
            List<List<Integer>> target = Stream.ofNullable(it.replicas()).toList();
            return new ChangeEntry("reassign", topic, it.partition(), 0, false, target, List.of());
        } else if (change instanceof Change.Elect it) {
            return new ChangeEntry("elect", topic, it.partition(), 0, it.unclean(), List.of(), List.of());
        }
        return new ChangeEntry("delete", topic, 0, 0, false, List.of(), List.of());
    }

    /** Throws a {@link Refusal} for a kind of change that only a newer release knows. */
    public Change toChange() {
        return switch (kind) {
            case "create" -> new Change.Create(topic, number, replicationFactor, assignments, toEdits());
            case "internal" -> new Change.CreateInternal(topic, number, replicationFactor, toEdits());
            case "grow" -> new Change.Grow(topic, number, assignments);
            case "configure" -> new Change.Configure(topic, flag, toEdits());
            case "reassign" -> new Change.Reassign(topic, number, assignments.isEmpty() ? null : assignments.get(0));
            case "elect" -> new Change.Elect(topic, number, flag);
            case "delete" -> new Change.Delete(topic);
            default ->
                throw new Refusal(ErrorCode.INVALID_REQUEST, "the controller knows no change of the kind " + kind);
        };
    }

    /** How much of a request this fills, in the array elements by which a request's size is limited. */
    public long weight() {
        long elements = 2
                + edits.size()
                + assignments.stream()
                        .mapToLong(replicas -> 1 + replicas.size())
                        .sum();
        long characters = topic.length()
                + edits.stream()
                        .mapToLong(edit -> edit.name().length()
                                + String.valueOf(edit.value()).length())
                        .sum();
        return elements + characters / CHARACTERS_PER_ELEMENT;
    }

    private static List<EditEntry> entries(List<Change.Edit> edits) {
        return edits.stream()
                .map(edit -> new EditEntry(edit.name(), edit.operation().name(), edit.value()))
                .toList();
    }

    private List<Change.Edit> toEdits() {
        return edits.stream()
                .map(edit -> new Change.Edit(edit.name(), Change.Operation.valueOf(edit.operation()), edit.value()))
                .toList();
    }
}
