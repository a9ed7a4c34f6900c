package dev.logwright.lab.cluster;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.logwright.lab.process.Folders;
import dev.logwright.lab.process.Home;
import dev.logwright.lab.process.LabException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A lab's files. The directory may hold others, which the lab never touches.
 *
 * <pre>
 * logwright-lab.json    the {@link Plan}; only where this file is do the names below belong to a lab
 * supervisor/           the supervisor's {@link Home}, and contact.json, which says how to reach it
 * zookeeper/            the home of the lab's own ZooKeeper, with its tree in data/
 * broker-1/             a broker's home, with its partitions in data/
 * </pre>
 */
record LabDirectory(Path path) {
    private static final String PLAN = "logwright-lab.json";
    private static final String SUPERVISOR = "supervisor";
    private static final String ZOOKEEPER = "zookeeper";
    private static final String BROKER = "broker-";

    boolean isLab() {
        return Files.isRegularFile(path.resolve(PLAN));
    }

    PlanFile planFile() {
        return new PlanFile(this, path.resolve(PLAN));
    }

    Home supervisor() {
        return new Home(path.resolve(SUPERVISOR));
    }

    Path contactFile() {
        return supervisor().directory().resolve("contact.json");
    }

    Home zooKeeper() {
        return new Home(path.resolve(ZOOKEEPER));
    }

    Home broker(int id) {
        return new Home(path.resolve(BROKER + id));
    }

    /** Returns the homes of the supervisor, ZooKeeper and the first brokers. */
    List<Home> homesUpTo(int lastId) {
        return Stream.concat(
                        Stream.of(supervisor(), zooKeeper()),
                        IntStream.rangeClosed(1, lastId).mapToObj(this::broker))
                .toList();
    }

    /** Returns the homes that exist. Beside a standalone broker, a folder named like ZooKeeper's is the user's. */
    List<Home> homes() throws IOException {
        return namedLikeHomes().stream()
                .filter(home -> !home.equals(zooKeeper()) || Files.exists(home.log()))
                .toList();
    }

    boolean hasData() {
        return isLab() && Files.isDirectory(broker(1).data());
    }

    /** Makes the directory a lab's, unless that would let a reset delete something that was there before. */
    void claim() throws IOException {
        // In this order, because another claim at the same moment writes the plan before it makes any home.
        List<Home> inTheWay = namedLikeHomes();
        if (isLab()) {
            if (!hasData()) {
                // In today's format, or the data that comes next could be taken for a standalone broker's.
                planFile().save(planFile().load());
            }
            return;
        }
        if (!inTheWay.isEmpty()) {
            throw new LabException(inTheWay.get(0).directory() + " is in the way, and no lab made it (there is no "
                    + PLAN + " beside it). Choose another --dir.");
        }
        if (!Files.isDirectory(path)) {
            Files.createDirectories(path);
        }
        planFile().save(Plan.DEFAULT);
    }

    /** Throws unless the files here are a lab's that this version may delete, or there are none. */
    void requireDeletable() throws IOException {
        if (isLab()) {
            try {
                planFile().read();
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

    /** Deletes what the members have stored, and keeps their logs. */
    void deleteData() throws IOException {
        for (Home home : homes()) {
            if (Files.exists(home.data())) {
                Folders.delete(home.data());
            }
        }
    }

    private List<Home> namedLikeHomes() throws IOException {
        String names = SUPERVISOR + "|" + ZOOKEEPER + "|" + BROKER + "[0-9]+";
        return entries().stream()
                .filter(entry -> entry.getFileName().toString().matches(names))
                .map(Home::new)
                .toList();
    }

    private List<Path> entries() throws IOException {
        try (Stream<Path> entries = Files.isDirectory(path) ? Files.list(path) : Stream.empty()) {
            return entries.sorted().toList();
        }
    }
}
