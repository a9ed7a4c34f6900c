package dev.logwright.lab.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.logwright.course.check.Workspace;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The classes that a lab loads as it starts, already parsed and verified, in one file that each of its JVMs maps into
 * memory. HotSpot calls this class-data sharing, and it saves much of the work of a launch.
 *
 * <p>While there is no archive, each JVM lists the classes that it loads, and {@link #make} turns those lists into one.
 * An archive suits one JDK and one set of jars. A JVM checks that, and passes over one that does not suit it.
 */
public final class ClassArchive {
    /** The launchers look in this folder too. */
    public static final ClassArchive OF_THIS_JVM = new ClassArchive(
            Workspace.stateFolder(Workspace.currentRoot()).resolve("class-archive"), Workspace.jvmClassPath());

    private static final String LIST = "classes.txt";
    private static final String MAKE_LIST = "-XX:DumpLoadedClassList=" + LIST;

    /** Newer JVMs number the classes of a list, and the numbers of two lists would clash. */
    private static final Pattern NUMBER = Pattern.compile(" id: [0-9]+$");

    private final Path folder;
    private final List<Path> classPath;
    private final String build;

    ClassArchive(Path folder, List<Path> classPath) {
        this.folder = folder;
        this.classPath = classPath;
        List<Object> facts =
                new ArrayList<>(List.of(System.getProperty("java.home"), System.getProperty("java.vm.version")));
        for (Path entry : classPath) {
            File jar = entry.toFile();
            facts.addAll(List.of(jar.getPath(), jar.length(), jar.lastModified()));
        }
        build = Integer.toHexString(facts.hashCode());
    }

    /** Returns the options with which a JVM uses the archive, or else lists its classes in its {@link Home}. */
    public List<String> jvmOptions(Classes classes) {
        if (!classes.first().isEmpty()) {
            // An archive suits only a class path that begins as its own did.
            return List.of();
        }
        Optional<File> archive = find();
        if (archive.isPresent()) {
            // A complaint about the archive belongs in the log, and not among the child's words to its parent.
            return List.of("-XX:SharedArchiveFile=" + archive.get(), "-Xlog:disable", "-Xlog:all=warning:stderr");
        }
        return isWanted() ? List.of(MAKE_LIST) : List.of();
    }

    /** Tells whether there is no archive, and could be one: HotSpot takes classes from jars, but not from folders. */
    public boolean isWanted() {
        return find().isEmpty() && classPath.stream().allMatch(Files::isRegularFile);
    }

    /**
     * Makes the archive from the lists in these homes, in place of any other. That takes a JVM some seconds.
     *
     * @param rehearsal the main class and arguments of a brief program that is run first, so that its classes go in too
     * @return false if another process is making it, or has
     */
    public boolean make(List<Home> homes, List<String> rehearsal) throws IOException, InterruptedException {
        Files.createDirectories(folder);
        Path lockFile = folder.resolve("lock");
        try (var lock = FileChannel.open(lockFile, CREATE, WRITE)) {
            if (lock.tryLock() == null || find().isPresent()) {
                return false;
            }
            try (Stream<Path> old = Files.list(folder)) {
                // Windows keeps an archive that is in use, and the next attempt gets it.
                old.filter(path -> !path.equals(lockFile)).map(Path::toFile).forEach(File::delete);
            }
            runJvm(List.of(MAKE_LIST), rehearsal);
            List<Home> listed = new ArrayList<>(homes);
            listed.add(new Home(folder));
            Files.write(folder.resolve(LIST), merge(listed), ISO_8859_1);
            // The JVM of a maker that was killed may still be writing its own draft.
            Path draft = folder.resolve(ProcessHandle.current().pid() + ".draft");
            runJvm(
                    List.of("-Xshare:dump", "-XX:SharedClassListFile=" + LIST, "-XX:SharedArchiveFile=" + draft),
                    List.of());
            // A JVM trusts an archive's contents, so a power cut must not leave half of one under the real name.
            draft.toFile().setWritable(true);
            try (var written = FileChannel.open(draft, WRITE)) {
                written.force(true);
            }
            Files.move(draft, folder.resolve(nameFor(Files.size(draft))), StandardCopyOption.ATOMIC_MOVE);
            return true;
        }
    }

    private Optional<File> find() {
        File[] found = folder.toFile().listFiles(file -> file.getName().equals(nameFor(file.length())));
        return Stream.ofNullable(found).flatMap(Stream::of).findAny();
    }

    /** An archive that was cut short, as by a copy that failed, crashes Java 17. So its name says how long it is. */
    private String nameFor(long size) {
        return build + "." + size + ".jsa";
    }

    private static Set<String> merge(List<Home> homes) throws IOException {
        Set<String> merged = new LinkedHashSet<>();
        for (Home home : homes) {
            String list = Files.readString(home.directory().resolve(LIST), ISO_8859_1);
            // Its JVM may be halfway through the last line.
            list.substring(0, list.lastIndexOf('\n') + 1)
                    .lines()
                    .forEach(line -> merged.add(NUMBER.matcher(line).replaceFirst("")));
        }
        return merged;
    }

    private void runJvm(List<String> options, List<String> program) throws IOException, InterruptedException {
        List<String> command = Classes.java(options, classPath);
        command.addAll(List.of("-Xmx512m", "-XX:+UseSerialGC"));
        command.addAll(program);
        Path log = new Home(folder).log();
        Process jvm = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log.toFile()))
                .start();
        try {
            if (jvm.waitFor() != 0) {
                throw new LabException("a JVM failed. Its log is " + log);
            }
        } finally {
            jvm.destroyForcibly().onExit().join();
        }
    }
}
