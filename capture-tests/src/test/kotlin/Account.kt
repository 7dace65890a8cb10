package dev.aer1.capture

@JvmInline value class Sku(val code: String)

data class Item(val sku: Sku, val isGift: Boolean, val tags: List<String> = emptyList())

class Account(val name: String, internal val password: String) {
  var computed = 0
    private set

  val report: String by lazy { "report ${++computed}" }
  val items = buildList { add(Item(Sku("a1"), true)) }
}

class Declined(override val message: String) : RuntimeException()
