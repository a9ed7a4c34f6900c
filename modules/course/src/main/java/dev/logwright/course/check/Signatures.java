package dev.logwright.course.check;

import dev.logwright.course.catalog.CourseException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Compares a student's class with the reference's. The rest of the system was compiled against the reference, so a
 * changed signature would otherwise show up as a linkage error somewhere far away. Adding members is fine.
 *
 * <p>Classes are loaded but never initialised, so none of the student's code runs here.
 */
public final class Signatures {
    private Signatures() {}

    /** Returns what the class in the folder has lost or changed. */
    static List<String> differences(String className, Path folder, List<Path> classPath) throws IOException {
        try (var referenceLoader = loader(classPath);
                var studentLoader = loader(
                        Stream.concat(Stream.of(folder), classPath.stream()).toList())) {
            Class<?> reference = load(className, referenceLoader);
            Class<?> student = load(className, studentLoader);
            List<String> differences = new ArrayList<>();
            if (!fits(reference.getModifiers(), student.getModifiers(), Modifier.INTERFACE | Modifier.ABSTRACT)
                    || (Modifier.isFinal(student.getModifiers()) && !Modifier.isFinal(reference.getModifiers()))
                    || !supertypes(student).containsAll(supertypes(reference))) {
                differences.add(declaration(reference));
            }
            for (Member wanted : members(reference)) {
                if (members(student).stream().noneMatch(member -> fits(wanted, member))) {
                    differences.add(declaration(wanted));
                }
            }
            return differences;
        }
    }

    /** Returns the reference's constants and nested types that other classes can see, and so could copy or depend on. */
    public static List<String> exposed(String className, List<Path> classPath) {
        try (var loader = loader(classPath)) {
            Class<?> reference = load(className, loader);
            Stream<String> fields = members(reference).stream()
                    .filter(Field.class::isInstance)
                    .map(field -> "the field " + field.getName());
            Stream<String> types = Stream.of(reference.getDeclaredClasses())
                    .filter(type -> !Modifier.isPrivate(type.getModifiers()))
                    .map(type -> "the nested type " + type.getSimpleName());
            return Stream.concat(fields, types).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean fits(Member wanted, Member actual) {
        return key(wanted).equals(key(actual))
                && fits(wanted.getModifiers(), actual.getModifiers(), Modifier.STATIC | Modifier.ABSTRACT)
                && (!(wanted instanceof Executable before && actual instanceof Executable after)
                        || throwsNoMore(before, after));
    }

    private static boolean fits(int wanted, int actual, int mustBeEqual) {
        return (wanted & mustBeEqual) == (actual & mustBeEqual) && reach(actual) >= reach(wanted);
    }

    private static int reach(int modifiers) {
        return Modifier.isPublic(modifiers) ? 2 : Modifier.isProtected(modifiers) ? 1 : 0;
    }

    private static boolean throwsNoMore(Executable wanted, Executable actual) {
        List<String> allowed = new ArrayList<>(List.of("java.lang.RuntimeException", "java.lang.Error"));
        Stream.of(wanted.getExceptionTypes()).forEach(type -> allowed.add(type.getName()));
        return Stream.of(actual.getExceptionTypes())
                .allMatch(type -> allowed.contains(type.getName()) || !Collections.disjoint(allowed, supertypes(type)));
    }

    /** Returns what the JVM links by. The two classes have different loaders, so types are compared by name. */
    private static String key(Member member) {
        String parameters =
                member instanceof Executable executable ? Arrays.toString(executable.getParameterTypes()) : "";
        Class<?> type = member instanceof Method method
                ? method.getReturnType()
                : member instanceof Field field ? field.getType() : void.class;
        return type.getName() + " " + member.getName() + parameters;
    }

    private static List<Member> members(Class<?> type) {
        return Stream.<Member[]>of(type.getDeclaredConstructors(), type.getDeclaredMethods(), type.getDeclaredFields())
                .flatMap(Stream::of)
                .filter(member -> !Modifier.isPrivate(member.getModifiers()) && !member.isSynthetic())
                .sorted(Comparator.comparing(Signatures::key))
                .toList();
    }

    private static List<String> supertypes(Class<?> type) {
        return Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                .flatMap(parent -> Stream.concat(Stream.of(parent.getName()), supertypes(parent).stream()))
                .toList();
    }

    private static String declaration(Class<?> type) {
        String parents = Stream.concat(
                        Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .filter(parent -> parent != Object.class)
                .map(Type::getTypeName)
                .collect(Collectors.joining(", "));
        return withoutPackages(type.toGenericString() + (parents.isEmpty() ? "" : ", a subtype of " + parents));
    }

    private static String declaration(Member member) {
        String full = member instanceof Executable executable ? executable.toGenericString() : member.toString();
        return withoutPackages(full.replace(member.getDeclaringClass().getName() + ".", ""))
                .replace(",", ", ");
    }

    private static String withoutPackages(String declaration) {
        return declaration.replaceAll("\\b([a-z]\\w*\\.)+(?=[A-Z])", "").replace('$', '.');
    }

    private static Class<?> load(String className, ClassLoader loader) {
        try {
            return Class.forName(className, false, loader);
        } catch (ClassNotFoundException e) {
            throw new CourseException(
                    "the reference has no class " + className + ". Is its module part of the build?", e);
        }
    }

    private static URLClassLoader loader(List<Path> classPath) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (Path entry : classPath) {
            urls.add(entry.toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }
}
