import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * Builds the logwright command for both launchers, which run this file from source, and prints the build's name.
 *
 * <p>A build is a folder of jars under {@code .logwright/builds}, named after a hash of its sources. It never changes
 * once it is there, so a lab or a watch that runs from it is safe from the next build.
 */
final class Build {
    private static final boolean WINDOWS = File.separatorChar == '\\';

    private final Path root;
    private final Path builds;

    private Build(Path root) {
        this.root = root;
        this.builds = root.resolve(".logwright/builds");
    }

    public static void main(String[] args) throws InterruptedException, NoSuchAlgorithmException {
        try {
            System.out.println(new Build(Path.of(args[0]).toRealPath()).bringUpToDate());
        } catch (IOException e) {
            fail("cannot build in " + args[0] + ": " + e + ". The folder must be writable and the disk not full.");
        }
    }

    private String bringUpToDate() throws IOException, InterruptedException, NoSuchAlgorithmException {
        Files.createDirectories(builds);
        try (var lock = FileChannel.open(builds.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (lock.tryLock() == null) {
                System.err.println("Waiting for another logwright to finish building...");
                lock.lock();
            }
            // Dated before the sources are read, so that an edit made during the build still counts as newer.
            Path next = Files.writeString(builds.resolve("next"), "\n");
            var started = Files.getLastModifiedTime(next);
            String name = hashOfSources();
            Path current = builds.resolve("current");
            if (!Files.isDirectory(builds.resolve(name))) {
                String previous =
                        Files.exists(current) ? Files.readString(current).strip() : "";
                runMaven(builds.resolve(name));
                // Another launcher may have read the previous name and not yet started its JVM.
                deleteUnusedBuilds(List.of(name, previous));
            }
            Files.setLastModifiedTime(Files.writeString(next, name + "\n"), started);
            Files.move(next, current, StandardCopyOption.ATOMIC_MOVE);
            return name;
        }
    }

    private String hashOfSources() throws IOException, NoSuchAlgorithmException {
        List<Path> sources = new ArrayList<>(List.of(root.resolve("pom.xml")));
        List<Path> modules = new ArrayList<>(list(root.resolve("modules")));
        modules.add(root.resolve("modules/examples/streams"));
        for (Path module : modules) {
            sources.add(module.resolve("pom.xml"));
            sources.addAll(walk(module.resolve("src/main")));
        }
        var digest = MessageDigest.getInstance("SHA-256");
        for (Path source : sources) {
            if (Files.isRegularFile(source)) {
                digest.update((root.relativize(source) + "\0" + Files.size(source) + "\0").getBytes(UTF_8));
                digest.update(Files.readAllBytes(source));
            }
        }
        return HexFormat.of().formatHex(digest.digest(), 0, 6);
    }

    private void runMaven(Path build) throws IOException, InterruptedException {
        Path jars = root.resolve("modules/cli/target/launcher/lib");
        Path log = builds.resolve("maven.log");
        var command = new ArrayList<>(List.of(findMaven(), "-B", "-q", "-Dstyle.color=never", "-Dlogwright.launcher"));
        command.addAll(
                List.of("-Dmaven.test.skip", "-Dmaven.jar.forceCreation", "-pl", "modules/cli", "-am", "package"));
        System.err.println(
                Files.exists(builds.resolve("current"))
                        ? "Building Logwright, because the reference has changed..."
                        : "Building Logwright. The first build downloads its libraries, and can take a few minutes...");
        delete(jars);
        var maven = new ProcessBuilder(command).directory(root.toFile());
        maven.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process process =
                maven.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        if (process.waitFor() != 0) {
            // Maven ends with advice on its own flags, which is of no use to someone who did not run it.
            String said = new String(Files.readAllBytes(log), UTF_8).replaceAll("\u001b\\[\\d*m", "");
            System.err.println(said.replaceFirst("(?s)\\[ERROR] (-> \\[Help|To see the full).*", "")
                    .strip());
            fail("the build failed, for the reason that Maven gives above. Your exercises are not the cause:"
                    + " it builds only modules/, and needs the network the first time.");
        }
        Files.move(jars, build, StandardCopyOption.ATOMIC_MOVE);
    }

    private static String findMaven() {
        for (String folder : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
            var maven = new File(folder.replace("\"", ""), WINDOWS ? "mvn.cmd" : "mvn");
            if (maven.isFile() && maven.canExecute()) {
                return maven.getAbsolutePath();
            }
        }
        return fail("Maven was not found. Install Maven 3.8 or later, and put its bin folder on the PATH.");
    }

    private void deleteUnusedBuilds(List<String> keep) throws IOException {
        List<String> running = ProcessHandle.allProcesses()
                .flatMap(process -> process.info().commandLine().stream())
                .toList();
        Path trash = builds.resolve("trash");
        delete(trash);
        for (Path build : list(builds)) {
            String name = build.getFileName().toString();
            boolean used = keep.contains(name) || running.stream().anyMatch(line -> line.contains(name));
            // Windows does not show command lines, but refuses to rename a folder whose jars are open.
            if (Files.isDirectory(build) && !used && build.toFile().renameTo(trash.toFile())) {
                delete(trash);
            }
        }
    }

    private static void delete(Path folder) throws IOException {
        for (Path path : walk(folder).stream().sorted(Comparator.reverseOrder()).toList()) {
            Files.delete(path);
        }
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> paths = Files.list(folder)) {
            return paths.sorted().toList();
        }
    }

    private static List<Path> walk(Path folder) throws IOException {
        try (Stream<Path> paths = Files.exists(folder) ? Files.walk(folder) : Stream.empty()) {
            return paths.sorted().toList();
        }
    }

    private static String fail(String message) {
        System.err.println("logwright: " + message);
        System.exit(1);
        throw new AssertionError("exit does not return");
    }
}
