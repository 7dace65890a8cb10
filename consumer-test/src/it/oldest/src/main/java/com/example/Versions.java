package com.example;

import java.io.File;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs {@link Uses} on this build's versions, and again with one jar swapped for another. */
public final class Versions {
  public static void main(String[] arguments) throws Exception {
    Uses.record();
    Uses.timestamp();
    Uses.callServer();
    run("relay", "bcprov-jdk18on-1.85", "bcprov");

    refused("record", "jackson-core-2.14.2", "jackson-core", "jackson-core 2.15 or later");
    refused("verifier", "jackson-core-2.14.2", "jackson-core", "jackson-core 2.15 or later");
    refused("record", "jackson-databind-2.23.0", "jackson-databind", "Jackson in one version");
    refused("record", "bcprov-jdk15on-1.70", "nothing", "bcprov-jdk18on 1.73 or later");
    refused("relay", "nothing", "nothing", "bcprov-jdk18on 1.85 or later");
    refused("anchorer", "bcpkix-jdk18on-1.85", "bcpkix", "bcprov 1.73 with bcpkix 1.85");
    refused("anchorer", "okhttp-3.14.9", "okhttp", "okhttp 4.12 or later");
    refused("callServer", "okhttp-3.14.9", "okhttp", "okhttp 4.12 or later");
    refused("callServer", "okhttp-jvm-5.5.1", "okhttp", "okio and kotlin-stdlib");
  }

  private static void refused(String use, String jar, String without, String complaint)
      throws Exception {
    try {
      run(use, jar, without);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof IllegalStateException clear
          && clear.getMessage().contains(complaint)) {
        return;
      }
      throw e;
    }
    throw new AssertionError(use + " was not refused with " + jar);
  }

  /** Runs a use with a jar put first, and without the jars whose names begin with a word. */
  private static void run(String use, String jar, String without) throws Exception {
    List<URL> path = new ArrayList<>();
    path.add(Path.of("target", "dependency", jar + ".jar").toUri().toURL());
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      if (!new File(entry).getName().startsWith(without)) {
        path.add(Path.of(entry).toUri().toURL());
      }
    }
    new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())
        .loadClass(Uses.class.getName())
        .getMethod(use)
        .invoke(null);
  }
}
