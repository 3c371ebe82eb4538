"""A language model that answers one instruction at a time."""

from symscout.models.llama.runtime import Source, library, offloads, threads

_CONTEXT_TOKENS = 2048
_PLACE = "<the instruction>"


class Chat:
    def __init__(self, source: Source) -> None:
        lib, on_gpu = library(), offloads(source.device)
        try:
            self._model = lib.Llama(
                str(source.gguf),
                n_ctx=_CONTEXT_TOKENS,
                n_gpu_layers=-1 if on_gpu else 0,
                offload_kqv=on_gpu,
                op_offload=on_gpu,
                n_threads=threads(),
                n_threads_batch=threads(),
                verbose=False,
            )
        except ValueError as error:
            raise source.refused() from error
        template = self._model.metadata.get("tokenizer.chat_template")
        if not template:
            raise source.unusable("it has no chat template, so it does not follow instructions")
        bos, eos = (
            self._token_text(self._model.token_bos()),
            self._token_text(self._model.token_eos()),
        )
        render = lib.llama_chat_format.Jinja2ChatFormatter(template, eos_token=eos, bos_token=bos)
        prompt = render(messages=[{"role": "user", "content": _PLACE}]).prompt
        # Only the template's parts may hold special tokens: code that spells one stays text.
        before, _, after = prompt.partition(_PLACE)
        self._before = self._model.tokenize(before.encode(), add_bos=False, special=True)
        self._after = self._model.tokenize(after.encode(), add_bos=False, special=True)

    def _token_text(self, token: int) -> str:
        return self._model.detokenize([token], special=True).decode() if token >= 0 else ""

    def __call__(self, instruction: str, most_tokens: int) -> str:
        most_tokens = min(most_tokens, _CONTEXT_TOKENS // 2)
        # To the binding, 0 means no limit.
        if most_tokens <= 0:
            return ""
        room = _CONTEXT_TOKENS - most_tokens - len(self._before) - len(self._after)
        text = instruction.encode(errors="replace")
        body = self._model.tokenize(text, add_bos=False, special=False)[:room]
        # What it keeps of the last prompt is rounded differently, which would change the reply.
        self._model.reset()
        completion = self._model.create_completion(
            self._before + body + self._after, max_tokens=most_tokens, temperature=0
        )
        return str(completion["choices"][0]["text"]).strip()
