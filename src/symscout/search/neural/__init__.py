"""Ask embedding, reranking and language models about a query, and blend their scores in.

It may import the rest of `search` and the layers below. Start at `rescoring.py`.
"""
