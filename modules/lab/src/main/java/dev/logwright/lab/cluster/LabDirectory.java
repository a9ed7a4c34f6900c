package dev.logwright.lab.cluster;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.logwright.lab.process.Folders;
import dev.logwright.lab.process.Home;
import dev.logwright.lab.process.LabException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A lab's files. The directory may hold others, which the lab never touches.
 *
 * <pre>
 * logwright-lab.json    the {@link Plan}; only where this file is do the names below belong to a lab
 * supervisor/           the supervisor's {@link Home}, and contact.json, which says how to reach it
 * broker-1/             a broker's home, with its partitions in data/
 * </pre>
 */
record LabDirectory(Path path) {
    private static final String PLAN = "logwright-lab.json";
    private static final String SUPERVISOR = "supervisor";
    private static final String BROKER = "broker-";

    boolean isLab() {
        return Files.isRegularFile(path.resolve(PLAN));
    }

    Home supervisor() {
        return new Home(path.resolve(SUPERVISOR));
    }

    Path contactFile() {
        return supervisor().directory().resolve("contact.json");
    }

    Home broker(int id) {
        return new Home(path.resolve(BROKER + id));
    }

    /** Returns the homes that exist. */
    List<Home> homes() throws IOException {
        return entries().stream()
                .filter(entry -> entry.getFileName().toString().matches(SUPERVISOR + "|" + BROKER + "[0-9]+"))
                .map(Home::new)
                .toList();
    }

    /** Returns the plan of the last run, or the default where there has been none. */
    Plan plan() throws IOException {
        try {
            return isLab() ? Json.load(path.resolve(PLAN), Plan.class) : Plan.DEFAULT;
        } catch (JsonProcessingException e) {
            throw new LabException(
                    path.resolve(PLAN) + " is damaged. Replace its text with {\"format\": 1, \"brokers\": 1, \"port\":"
                            + " 9092, \"settings\": {}} to keep the data, or delete the lab with `lab reset`.",
                    e);
        }
    }

    void save(Plan plan) throws IOException {
        Json.save(path.resolve(PLAN), plan);
    }

    /** Makes the directory a lab's, unless that would let a reset delete something that was there before. */
    void claim() throws IOException {
        // In this order, because another claim at the same moment writes the plan before it makes any home.
        List<Home> inTheWay = homes();
        if (isLab()) {
            return;
        }
        if (!inTheWay.isEmpty()) {
            throw new LabException(inTheWay.get(0).directory() + " is in the way, and no lab made it (there is no "
                    + PLAN + " beside it). Choose another --dir.");
        }
        if (!Files.isDirectory(path)) {
            Files.createDirectories(path);
        }
        save(Plan.DEFAULT);
    }

    /** Throws unless the files here are a lab's that this version may delete, or there are none. */
    void requireDeletable() throws IOException {
        if (isLab()) {
            try {
                Json.load(path.resolve(PLAN), Plan.class);
            } catch (JsonProcessingException damaged) {
                // The file's name is proof enough, and deleting the lab is one remedy for the damage.
            }
        } else if (Files.isRegularFile(path) || !entries().isEmpty()) {
            throw new LabException(
                    path + " is not a lab's directory (it has no " + PLAN + "), so nothing was deleted.");
        }
    }

    /** Deletes the lab's own files and follows no links. The plan goes last, so an interrupted reset can be redone. */
    void delete() throws IOException {
        for (Home home : homes()) {
            Folders.delete(home.directory());
        }
        Files.delete(path.resolve(PLAN));
    }

    private List<Path> entries() throws IOException {
        try (Stream<Path> entries = Files.isDirectory(path) ? Files.list(path) : Stream.empty()) {
            return entries.sorted().toList();
        }
    }
}
