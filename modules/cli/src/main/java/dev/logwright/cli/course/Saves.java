package dev.logwright.cli.course;

import dev.logwright.course.catalog.CourseException;
import dev.logwright.course.catalog.Exercise;
import dev.logwright.course.catalog.Source;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Notices saves by comparing the files' text. Change events and timestamps both miss saves on mounted drives. */
final class Saves {
    private final List<Exercise> exercises;
    private final Map<Exercise, String> reported;
    private Map<Exercise, String> lastSeen;

    Saves(List<Exercise> exercises) {
        this.exercises = exercises;
        this.reported = read(Map.of());
        this.lastSeen = new LinkedHashMap<>(reported);
    }

    /** Returns an exercise whose file has changed and then stayed the same for two polls, so is not half written. */
    Optional<Exercise> poll() {
        Map<Exercise, String> now = read(lastSeen);
        boolean settled = now.equals(lastSeen);
        lastSeen = now;
        Optional<Exercise> saved = exercises.stream()
                .filter(exercise -> settled && !Objects.equals(now.get(exercise), reported.get(exercise)))
                .findFirst();
        saved.ifPresent(exercise -> reported.put(exercise, now.getOrDefault(exercise, "")));
        return saved;
    }

    private Map<Exercise, String> read(Map<Exercise, String> before) {
        Map<Exercise, String> texts = new LinkedHashMap<>();
        for (Exercise exercise : exercises) {
            try {
                texts.put(exercise, Source.workOn(exercise).text());
            } catch (CourseException editorHasIt) {
                texts.put(exercise, before.getOrDefault(exercise, ""));
            }
        }
        return texts;
    }
}
