package dev.logwright.course.check;

import dev.logwright.course.catalog.CourseException;
import dev.logwright.course.catalog.Source;
import dev.logwright.course.catalog.Step;
import dev.logwright.course.catalog.TextFiles;
import dev.logwright.course.trial.Detail;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Folders of compiled classes, each named after a hash of all that went into it, and never changed once it exists. */
final class ClassCache {
    private static final Duration KEPT = Duration.ofDays(30);

    private final Workspace workspace;
    private final Javac javac;

    ClassCache(Workspace workspace, Javac javac) {
        this.workspace = workspace;
        this.javac = javac;
    }

    /** Returns a step's tests, compiled against the reference so that they do not depend on the student's work. */
    Path testsOf(Step step) throws IOException {
        var test = new Source(step.testClass(), step.testFile(), TextFiles.read(step.testFile()));
        return compile(List.of(test), List.of(step.testFolder()), Workspace.testsHash(step));
    }

    Path classesOf(List<Source> sources) throws IOException {
        return compile(sources, List.of(), "");
    }

    private synchronized Path compile(List<Source> sources, List<Path> helpers, String helpersHash) throws IOException {
        List<String> inputs = new ArrayList<>(List.of(workspace.buildHash(), helpersHash));
        sources.forEach(source -> inputs.add(source.text()));
        Path cache = workspace.state("classes");
        Path folder = cache.resolve(TextFiles.hash(inputs));
        if (!Files.isDirectory(folder)) {
            forgetUnused(cache);
            try (var draft = new Scratch(cache)) {
                List<Detail> errors = javac.compile(sources, helpers, draft.folder());
                if (!errors.isEmpty()) {
                    throw new CourseException(
                            sources.get(0).file(),
                            "does not compile: " + errors.get(0).text());
                }
                // Another process may have got there first, with the same result.
                if (!draft.folder().toFile().renameTo(folder.toFile()) && !Files.isDirectory(folder)) {
                    throw new CourseException(folder, "cannot be created");
                }
            }
        }
        folder.toFile().setLastModified(Instant.now().toEpochMilli());
        return folder;
    }

    private static void forgetUnused(Path cache) {
        long oldest = Instant.now().minus(KEPT).toEpochMilli();
        for (Path folder : TextFiles.in(cache)) {
            // Renamed first, so that a folder under its hash is always whole.
            Path doomed = folder.resolveSibling(folder.getFileName() + "-old");
            if (folder.toFile().lastModified() < oldest && folder.toFile().renameTo(doomed.toFile())) {
                Scratch.delete(doomed);
            }
        }
    }
}
