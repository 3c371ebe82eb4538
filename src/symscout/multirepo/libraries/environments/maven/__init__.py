"""Libraries of Java, Kotlin and Scala: the source jars that Maven and Gradle have downloaded."""
